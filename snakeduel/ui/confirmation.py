"""Asking for a key to be pressed again, before a step that cannot be undone."""


class Confirmation:
    """The open question. The machine shows it in the footer, and any other key withdraws it."""

    def __init__(self) -> None:
        self.question = ""
        self._answered = ""  # the question that was open when the current key came

    def next_key(self) -> None:
        self._answered, self.question = self.question, ""

    def was_asked(self, question: str) -> bool:
        return question == self._answered

    def is_given(self, question: str) -> bool:
        """Return True if the key before this one asked the same. Otherwise ask."""
        self.question = "" if self.was_asked(question) else question
        return not self.question
