"""The usual pygame loop, as a yardstick for timing: `get_pos()` and events once a frame at 60 fps.

python tools/usual_loop.py CHART SONG prints the errors of D F J K presses as `take0-play --json` does.
"""

import json
import os
import sys

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from take0.chart import load

chart = load(sys.argv[1])
waiting = dict(zip((pygame.K_d, pygame.K_f, pygame.K_j, pygame.K_k), map(list, chart.lanes), strict=True))
pygame.mixer.pre_init(44100, buffer=1024)
pygame.init()
screen, clock, errors_ms = pygame.display.set_mode((1280, 720)), pygame.Clock(), []
pygame.mixer.music.load(sys.argv[2])
pygame.mixer.music.play()
while pygame.mixer.music.get_busy():
    time_ms = pygame.mixer.music.get_pos()
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and waiting.get(event.key):
            errors_ms.append(time_ms - waiting[event.key].pop(0).time_ms)
    screen.fill("black")
    pygame.display.flip()
    clock.tick(60)
print(json.dumps({"errors_ms": errors_ms}))
