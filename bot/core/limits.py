"""How much the bot accepts. Each is well above real use."""

PLACES = 1_000
NAME = 100  # characters
LINK = 1_000
TAGS = 20  # on one place
WORD = 30  # characters in a tag, an ingredient or a recipe's name
FILE = 1_000_000  # bytes in a list of places
COMMAND = 1_000  # characters, unless it adds places
VARIETY = 100
RECIPES = 100
MIXES = 20_000  # in one recipe
AMOUNT = 10_000  # of one ingredient
GLASS = (20, 2_000)  # ml
COMMANDS_A_MINUTE = 120  # from one person; ratings are never limited
PRESSES_A_MINUTE = 20  # likewise
WAITING = 200  # requests in one chat whose answers have not gone out
WAITING_FILES = 8  # charts, exports and lists among them
PLACE_CHANGES_A_DAY = 10_000  # in one chat, which bounds how fast its log can grow
ROWS = 25_000  # in a table of past lunches, and ratings in it
NOTE = 300  # characters
RULES = 50  # in force, for a chat or a person; and as many closures of a place
COLUMNS = 60
PEOPLE = 100  # in a batch
NEW_CHATS_A_DAY = 20  # by the invite code
