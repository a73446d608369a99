class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""


class BudgetExceededError(RuntimeError):
    """The time, memory or nodes ran out before the answer was known. `limit` says which."""

    def __init__(self, message: str, limit: str = "") -> None:
        super().__init__(message)
        self.limit = limit
