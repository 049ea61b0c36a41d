"""Charts that are made of many short sounds: loading them, mixing them, and sounding them on a hit."""
