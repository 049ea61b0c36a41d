"""Pixels that are ready to draw."""

import pygame

Picture = pygame.Surface
