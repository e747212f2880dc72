import unicodedata


def fold(text: str) -> str:
    """Text as MySQL compares keys: blind to case, accents and trailing spaces."""
    if text.isascii():
        return text.lower().rstrip(" ")
    letters = unicodedata.normalize("NFKD", text.casefold())
    # utf8mb4_unicode_ci gives every character past the basic plane, emoji included, one weight.
    return "".join(
        "\ufffd" if letter > "\uffff" else letter
        for letter in letters
        if not unicodedata.combining(letter)
    ).rstrip(" ")
