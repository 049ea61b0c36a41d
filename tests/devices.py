"""Stand-ins for the clock and the mixer's hook, which `tests.program` switches on while a program runs.

The package binds both names as it is imported, so conftest imports this first.
"""

import time

from pygame._sdl2 import mixer

real_clock, _real_set_post_mix = time.perf_counter, mixer.set_post_mix
running = None  # the Program that has the devices


def _clock():
    return running.now_s if running else real_clock()


def _set_post_mix(hook):
    if running:
        running.mixer_hook = hook
    else:
        _real_set_post_mix(hook)


time.perf_counter, mixer.set_post_mix = _clock, _set_post_mix
