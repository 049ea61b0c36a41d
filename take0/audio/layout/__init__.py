"""Where the sound lies in a file that is joined from several, holds other streams, or is damaged."""
