"""The player's actions, and the rows and cells in which a chart writes them."""

from bjodds.cards import UPCARDS, label

# Ties go to the earlier action.
ACTIONS = ("stand", "hit", "double", "split", "surrender")
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)

# A cell is a first choice, and what to do where that is not allowed. A pair that may not split
# plays as its total. Ties go to the earlier cell.
CELLS = {
    "S": (STAND, STAND),
    "H": (HIT, HIT),
    "Ds": (DOUBLE, STAND),
    "Dh": (DOUBLE, HIT),
    "Rs": (SURRENDER, STAND),
    "Rh": (SURRENDER, HIT),
    "P": (SPLIT, SPLIT),
    "Rp": (SURRENDER, SPLIT),
}
CODES = tuple(CELLS)
NOT_DEALT = "-"

ROWS = (
    *(f"hard {total}" for total in range(4, 22)),
    *(f"soft {total}" for total in range(12, 22)),
    *(f"pair {label(card)}" for card in UPCARDS),
)
TOTAL_ROWS = ROWS.index("pair 2")


def pair_row(card: int) -> int:
    return TOTAL_ROWS + UPCARDS.index(card)


def describe_cell(code: str) -> str:
    if code == NOT_DEALT:
        return "cannot be dealt"
    first, fallback = CELLS[code]
    return ACTIONS[first] + ("" if first == fallback else f", else {ACTIONS[fallback]}")
