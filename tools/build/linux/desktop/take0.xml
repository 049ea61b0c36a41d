<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-take0-chart">
    <comment>Take 0 chart</comment>
    <sub-class-of type="application/json"/>
    <icon name="take0"/>
    <glob pattern="*.note"/>
  </mime-type>
</mime-info>
