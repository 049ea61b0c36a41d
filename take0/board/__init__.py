"""The score server. It needs the extra `take0[board]`, and no display or sound."""
