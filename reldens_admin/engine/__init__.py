"""A model of the Reldens engine over plain data. Nothing here knows of Django."""
