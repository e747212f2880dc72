"""Items, skills, classes and the rest as plain data: each row with the rows that it brings."""
