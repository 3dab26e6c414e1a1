"""The numbers that the compiler and the interpreter share.

An instruction is an `Op` and four operands, a to d. An operand is the address of a cell unless its comment says
otherwise, and d is always where a jump goes. A list is a cell that holds its length, and then its items.
Players, pieces (cards and dice), piles and words count from 1, so that 0 is None for all of them.
"""

from enum import IntEnum, auto


class Op(IntEnum):
    COPY = auto()  # a = b
    ADD = auto()  # a = b + c, and likewise the next five
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    POWER = auto()
    JUMP = auto()
    IF_EQUAL = auto()  # jump if a == b, and likewise the next three
    IF_UNEQUAL = auto()
    IF_LESS = auto()
    IF_AT_MOST = auto()
    REPEAT = auto()  # jump back, and count the steps
    CALL = auto()  # a = where to come back to; the number c is the function's length
    RETURN = auto()  # go to a
    PLACE = auto()  # a = player c's counter or pile, among those that start at the number b
    GET = auto()  # a = what that counter holds
    LOAD = auto()  # a = what counter b holds
    SET = auto()  # counter a = b
    GAIN = auto()  # counter a += b
    ROLL = auto()  # a = a die of b sides; in secret if the number c is 1
    NEXT = auto()  # a = item c of list b, and c += 1; or jump, at its end
    PUSH = auto()  # add b to list a, which has room for the number c
    ITEM = auto()  # a = item c of list b
    ATTRIBUTE = auto()  # a = the attribute with the number c, of piece b
    ASK = auto()  # stop until player c has chosen a from list b. The number d is the question's
    ANSWER = auto()  # a bot chooses a (a list, if the number c is 1), of the Kind b
    ROUND = auto()
    TURN = auto()  # of player a
    MARK = auto()  # set the bit with the number b in a: a line was reached

    COPY_LIST = auto()  # list a = list b, with room for the number c
    FIND = auto()  # a = the place of c in list b, or -1
    REMOVE = auto()  # take item b out of list a
    SORT = auto()  # list a by the keys in list b
    COMPARE = auto()  # a = -1, 0 or 1, as list b is before, equal to or after list c
    LONGEST_RUN = auto()  # a = that of list b
    BIGGEST_SET = auto()
    SETS = auto()  # a = how many sets of c alike list b makes
    DISTINCT = auto()  # drop the repeats from list a
    GROUP = auto()  # list a = the next group of list b to try, with a `Grouping` at c; or jump, after the last
    COVERED = auto()  # list a = those of list b that were in a good group
    COVER = auto()  # the group just tried was good

    SEATED = auto()  # list a = the players from b on, of the `Among` c
    NEIGHBOUR = auto()  # a = the next player still in after b: to the left if the number c is 1, else to the right
    CONTENTS = auto()  # list a = the pieces in pile b
    SIZE = auto()  # a = how many pile b has
    TOP = auto()  # a = the top piece of pile b
    FIELD = auto()  # a = the `Field` c of piece b
    DEAL = auto()  # a = the top piece of pile b, moved to pile c; under it, if the number d is 1
    MOVE = auto()  # piece a to pile b; under it, if the number c is 1. With d, whichever it is gives nothing away
    SHUFFLE = auto()  # pile a
    THROW = auto()  # roll die a
    TURN_TO = auto()  # die a to the side whose attribute with the number c is b
    SHOW = auto()  # piece a to player b, or to all if b is None
    OFFER = auto()  # make list a, of pieces, fit for player b to pick from
    HINT = auto()  # hidden counter a was chosen or rolled from b to c
    TELL = auto()  # the `Deed` with the number a: a value b of a sentence, or the sentence
    MEASURE = auto()  # add b to the sum at a, and 1 to the count after it
    TOGETHER = auto()  # the players of list a begin to act at once
    PART = auto()  # a = the next of them; or jump, once all that they did has taken effect
    ASKED = auto()  # for a bot: list a = the options, if they are of the Kind b; c = the question
    WIN = auto()  # list a wins, and the game ends
    FAIL = auto()  # with the `Fault` a, about b


class Kind(IntEnum):
    NOTHING = 0
    NUMBER = auto()
    TRUTH = auto()
    WORD = auto()
    PLAYER = auto()
    PIECE = auto()
    PILE = auto()
    ACTION = auto()  # a function, as a card's effect


class Among(IntEnum):
    ALL = 0
    REMAINING = auto()
    OTHERS = auto()
    RIVALS = auto()
    TEAMMATES = auto()


class Field(IntEnum):
    """The cells of a piece. `KNOWLEDGE` is the first of one for each seat."""

    FACE = 0
    PILE = auto()
    OWNER = auto()
    KNOWLEDGE = auto()


# What a seat knows of a piece. A number above these names a mix: the piece could be any other of that mix.
SEEN, KNOWN = 0, -1  # its face is in sight; or it is face down, but the seat can tell which it is


class Grouping(IntEnum):
    """The cells in which `GROUP` works."""

    TRIED = 0  # a set of places in the list
    COVERED = auto()
    FEWEST = auto()
    MOST = auto()
    PICKED = auto()  # the address of the list of those picked already


class Deed(IntEnum):
    """A change to what lasts, or an event in the log, or both."""

    SET = auto()
    GAIN = auto()
    HINT = auto()
    ROLL = auto()
    VALUE = auto()
    SAY = auto()
    SHUFFLE = auto()
    MIX = auto()
    MOVE = auto()  # this and the next three are about a piece
    MOVE_UNDER = auto()
    TURN_UP = auto()
    SHOW = auto()
    CHOOSE = auto()
    DECLINE = auto()
    ROUND = auto()
    TURN = auto()
    WIN = auto()
    FAIL = auto()


class Fault(IntEnum):
    ENDLESS = auto()
    TOO_MANY_DECISIONS = auto()
    TOO_LARGE = auto()
    BY_ZERO = auto()
    NEGATIVE_POWER = auto()
    NO_PLAYER = auto()
    NO_PIECE = auto()
    NO_PILE = auto()
    NO_ITEM = auto()
    NO_KEY = auto()
    NO_SIDES = auto()
    NO_SIDE = auto()
    NOT_A_DIE = auto()
    NOT_SET = auto()
    EMPTY_PILE = auto()
    EMPTY_LIST = auto()
    LONG_LIST = auto()
    WRONG_LENGTH = auto()
    NO_OPTIONS = auto()
    TOO_MANY_OPTIONS = auto()
    TOO_MANY_TO_GROUP = auto()
    NOT_THEIR_PILE = auto()
    NOT_THEIR_PART = auto()
    NOT_TOGETHER = auto()
    BUSY_TOGETHER = auto()
    BOT_ASKS = auto()


class Look(IntEnum):
    """What one of the learner's numbers is."""

    COUNTER = 0
    SIZE = auto()
    SUM = auto()
    HIGHEST = auto()
    TOP = auto()
    MENTIONED = auto()  # a number in the question
    ATTRIBUTE = auto()  # this and the rest describe an option
    RANK = auto()
    MARKED = auto()  # its attribute is what a counter holds
    ALIKE = auto()  # how many in a pile share its attribute
    ABOVE = auto()  # its attribute is above all of those in a pile
    DISTANCE = auto()  # from the attribute of a pile's top
