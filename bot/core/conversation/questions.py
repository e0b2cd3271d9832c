"""Questions that the bot asks, and the presses and typed replies that answer them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.core.conversation.effects import Asked, Dismiss
from bot.core.conversation.events import Said
from bot.core.conversation.turn import Question, Turn
from bot.core.reading import names
from bot.core.reading.locales import Words
from bot.core.reading.replies import read_meal_reply
from bot.core.reading.sentences import Sentence
from bot.core.saying.buttons import Choose, ThumbUp
from bot.core.saying.doubts import Answers, Doubt, answering
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.screens import in_rows

YES = Words("yes")
NO = Words("no")
FRESH = timedelta(minutes=10)  # for this long, a person's next message may be an answer
LASTS = timedelta(days=1)
MOST = 20  # in one chat


class Unanswered(Exception):
    """A request is in doubt. The router undoes its turn, and asks."""

    def __init__(self, doubt: Doubt, request: Callable[[Turn], None], answers: Answers) -> None:
        self.doubt, self._request, self._answers = doubt, request, answers

    def resume(self, turn: Turn, answer: str | None) -> None:
        turn.effects.append(Dismiss())
        if answer is not None:
            attempt(turn, self._request, [*self._answers, (str(self.doubt), answer)])


def attempt(turn: Turn, request: Callable[[Turn], None], answers: Answers = ()) -> None:
    """Run a request. If it is in doubt, it runs again once the person has answered."""
    try:
        with answering(answers):
            request(turn)
    except Doubt as doubt:
        doubt.__traceback__ = None  # or an open question would keep its chat in memory
        raise Unanswered(doubt, request, answers) from None


def follow_up(turn: Turn, request: Callable[[Turn], None]) -> None:
    """For a request that asks before it changes anything. The rest of the turn stands."""
    try:
        attempt(turn, request)
    except Unanswered as unanswered:
        pose(turn, unanswered)


def pose(turn: Turn, unanswered: Unanswered) -> None:
    doubt, unanswered.__traceback__ = unanswered.doubt, None
    id = remember(turn, doubt.options, unanswered.resume, free=doubt.free, leading=doubt.leading)
    choices = [Button(label, Choose(id, n)) for n, label in enumerate(doubt.options)]
    cancel = Button(_("Cancel"), Choose(id, None))
    turn.effects.append(Asked(doubt.options))
    shown = Message(str(doubt), buttons=in_rows([*choices, cancel, *doubt.beside], 2))
    turn.aside(shown.text, shown.buttons)
    if turn.is_confidential and turn.is_public:
        turn.questions[turn.person] = replace(turn.questions[turn.person], shown=shown)


def waiting(turn: Turn) -> Message | None:
    question = turn.questions.get(turn.person)
    return question.shown if question else None


def remember(
    turn: Turn,
    options: Sequence[str],
    resume: Callable[[Turn, str | None], None],
    *,
    free: bool = False,
    leading: bool = False,
) -> str:
    """A person has one open question at a time."""
    turn.questions.pop(turn.person, None)
    for n, (person, old) in enumerate(reversed(list(turn.questions.items())), 1):
        if n >= MOST or turn.now - old.asked > LASTS:
            del turn.questions[person]
    question = Question(turn.new_id(()), turn.now, tuple(options), resume, free, leading)
    turn.questions[turn.person] = question
    return question.id


def press(turn: Turn, choice: Choose) -> None:
    asked = next((who for who, q in turn.questions.items() if q.id == choice.question), None)
    if asked is None:
        turn.effects.append(Dismiss())
        raise Refusal(_("That question is no longer open. Please send the command again."))
    if asked != turn.person:
        raise Refusal(_("That question is for someone else."))
    question = turn.questions.pop(asked)
    question.resume(turn, dict[int | None, str](enumerate(question.options)).get(choice.option))


def take_answer(turn: Turn, said: Said) -> bool:
    """Whether a message answers its sender's open question."""
    question = turn.questions.get(turn.person)
    if question is None or said.edited or not said.about_ours:
        return False
    shown = said.about_buttons or ()
    direct = any(button and button.answers for button in map(turn.features.button, shown))
    if not direct and turn.now - question.asked > FRESH:
        return False
    to_a_card = bool(turn.chat.card_in(said.about)) or any(map(ThumbUp.read, shown))
    to_us = direct or (not to_a_card and (said.private or said.addressed or bool(said.about)))
    typed = names.plain(said.text).rstrip(".!。")
    if to_a_card and _is_rating(typed):
        return False
    answer = _option(question, typed, yes_will_do=to_us or to_a_card)
    if answer is None and not (typed in NO and (to_us or to_a_card)):
        known = names.same(typed, (place.name for place in turn.chat.listed))
        if not question.free or not (known or (to_us and (direct or not _is_rating(typed)))):
            return False
        answer = said.text
    del turn.questions[turn.person]
    turn.for_us = True
    question.resume(turn, answer)
    return True


def _option(question: Question, typed: str, *, yes_will_do: bool) -> str | None:
    options = question.options
    found = names.same(typed, options)
    if typed.isdecimal():  # names ignore their punctuation, but 45 is not 4/5
        found = [option for option in found if names.plain(option) == typed]
    if found:
        return found[0]
    if not yes_will_do:
        return None
    if typed in YES and options:
        return options[0] if len(options) == 1 or question.leading else None
    if scale := Sentence(typed).whole("scale_answer"):
        found = [option for option in options if option.rpartition("/")[2] == scale.value]
    elif not typed.isdecimal():
        found = [option for option in options if names.has_words(option, typed)]
    return found[0] if len(found) == 1 else None


def _is_rating(text: str) -> bool:
    return isinstance(read_meal_reply(text).rating, float | bool)
