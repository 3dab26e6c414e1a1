"""Controls, charts, waiting, downloads and safe text. They know no game and no bench."""
