"""Maps and sprites, copies of objects and rooms, and room archives."""
