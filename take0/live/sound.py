"""The sound device as the player has set it up."""

from take0.audio.output import Output
from take0.audio.sdl import default_device_name
from take0.audio.song import Audible, Samples
from take0.audio.transport import Transport
from take0.store.settings.preferences import Preferences


class Sound:
    """Keeps the device in step with the settings, and the offset in step with the device."""

    def __init__(self, output: Output, preferences: Preferences) -> None:
        self.output = output
        self.preferences = preferences
        self._followed = preferences.settings  # so that a flag's buffer lasts until the setting changes
        self._reopen_due = False
        self._session = -1
        self.follow_settings()

    @property
    def device_name(self) -> str:
        """The device in use. It is empty for a system default whose name can't be told."""
        return self.output.opened_name or str(self.preferences.file.values["default_device"])

    @property
    def music_volume(self) -> float:
        return self.preferences.settings.music_volume / 100

    def as_effect(self, samples: Samples, least_volume: float = 0.0) -> Samples:
        """A short sound at the player's effect volume."""
        return samples * max(least_volume, self.preferences.settings.effect_volume / 100)

    def transport(self, song: Audible | None) -> Transport:
        """A transport for `song` with the player's volume and offsets."""
        self.find_device()
        settings, transport = self.preferences.settings, Transport(self.output, song)
        transport.volume = self.music_volume
        transport.offset_ms = settings.offset
        transport.visual_offset_ms = settings.visual_offset
        return transport

    def follow_settings(self) -> None:
        """Reopen the device if its settings have changed."""
        settings, before, output = self.preferences.settings, self._followed, self.output
        self._followed = settings
        if settings.audio_device != before.audio_device:
            output.device_name, self._reopen_due = settings.audio_device, True
        if settings.audio_buffer != before.audio_buffer:
            output.buffer_frames, self._reopen_due = settings.audio_buffer, True
        if self._reopen_due and not output.reopening:  # one under way may have read the old values
            self._reopen_due = False
            output.reopen()
        if self._session != output.session:
            self.find_device()

    def find_device(self) -> None:
        """Make `settings.offset` that of the device in use. The system's default can change at any time."""
        output, file = self.output, self.preferences.file
        if output.reopening or output.problem is not None:
            return
        self._session = output.session
        file.use_device(output.opened_name)
        if not output.opened_name and (name := default_device_name()) != file.values["default_device"]:
            file.set(default_device=name)  # so that the command line finds the same offset
