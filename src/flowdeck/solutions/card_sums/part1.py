"""Card sums, part 1: adds two cards that are given as numbers."""


def main() -> None:
    """Shows the sum of each pair of cards, until both are 0."""
    # Greet the user.
    print("Welcome to Card Sums!")
    print("Enter two cards, or two zeros to quit.")

    # Read the first pair, so that the loop has something to test.
    first = read_card("First card: ")
    second = read_card("Second card: ")

    # Answer each pair, then read the next.
    while first != 0 or second != 0:
        if first == 0 or second == 0:
            print("0 is not a card. To quit, enter it twice.")
        else:
            show_sum(first, second)
        first = read_card("First card: ")
        second = read_card("Second card: ")

    # Say goodbye.
    print("Goodbye!")


def read_card(prompt: str) -> int:
    """Asks until the entry is a card or 0, and gives its value."""
    entry = input(prompt).strip()
    while not is_valid(entry):
        print("Enter a whole number from 1 to 11, or 0 to quit.")
        entry = input(prompt).strip()
    return int(entry)


def is_valid(entry: str) -> bool:
    """Says whether the entry is a card or 0."""
    if len(entry) == 1:
        return entry in "0123456789"
    return entry == "10" or entry == "11"


def show_sum(first: int, second: int) -> None:
    """Shows the sum, with an asterisk if it is 21."""
    total = first + second
    if total == 21:
        print("Sum:", total, "*")
    else:
        print("Sum:", total)


# Launch code: starts the program, and ends it politely on Ctrl-C.
if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt, UnicodeError):
        print("\nStopped early. Goodbye!")
