"""Messages that are each past one limit: their extra headers, and their bodies."""


def past_limits() -> dict[str, tuple[str, str]]:
    multipart = "Content-Type: multipart/mixed; boundary=b0\n"
    nested = "".join(f"--b{n}\nContent-Type: multipart/mixed; boundary=b{n + 1}\n\n" for n in range(50_000))
    return {
        "size": ("", "I forfeit." + "\nPadding." * 2_000_000),
        "MIME depth": (multipart, nested),
        "MIME parts": (multipart, "--b0\n\nI forfeit.\n" * 100_000),
        "text": ("", "I forfeit." + "\n" * 4_000_000),
        "headers": ("References:" + " <a@example.org>\n" * 100_000, "I forfeit."),
        "actions": ("", "I vote FOR proposal 1.\n" * 20_000),
    }
