def size_text(count: int) -> str:
    """Bytes, in kilobytes of 1,000 as browsers' network panels show them."""
    if abs(count) < 1000:
        return f"{count} B"
    return f"{count / 1000:,.1f} KB" if abs(count) < 10**6 else f"{count / 10**6:,.1f} MB"
