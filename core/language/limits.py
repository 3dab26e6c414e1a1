"""How much a page may ask for. The manual states each of these."""

VERSION = 1  # of the language. Raise it if a stored page, or its moves, would play differently

MAX_CHARACTERS = 60_000
MAX_LINES = 1_500
MAX_NESTING = 40  # of statements and expressions within each other
MAX_CALLS = 12  # functions within functions
MAX_TEXT = 300  # characters in a word, a question or a card's text
MAX_WORK = 200_000  # steps in working out the declarations

MAX_NUMBER = 100_000_000
MAX_PIECES = 400  # cards and dice
MAX_FACES = 800  # different cards, and sides of dice
MAX_ATTRIBUTES = 20
MAX_PILES = 200  # each player's counted apart
MAX_COUNTERS = 600  # likewise
MAX_SPACES = 200  # on a track
MAX_LIST = 400
MAX_SETTINGS = 40
MAX_SETTING_SPAN = 10_000  # between its ends
MAX_MEASURES = 16
MAX_BOTS = 7
MAX_BOT_OPTIONS = 4
MAX_GROUPED = 30  # cards from which groups are tried

MAX_CODE = 12_000  # instructions
MAX_CELLS = 15_000  # numbers that a position holds
MAX_HOLDERS = 2_000  # of them, the names and lists that hold cards
MAX_QUESTIONS = 250  # places at which somebody chooses
MAX_STEPS = 20_000_000  # instructions in one game
MAX_MOVE_STEPS = 2_000_000  # and from one decision to the next
MAX_BOT_STEPS = 100_000  # and in one decision of a designer's bot
MAX_DECISIONS = 5_000
