import re
from datetime import timedelta
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from matplotlib.text import Text

from bot.core.highball.card import REASONS as MIX_REASONS
from bot.core.lunch.card import REASONS
from bot.core.router import FEATURES
from bot.core.saying.language import LANGUAGES, nearest
from engine.lunch.reasons import Reason
from engine.mix.reasons import MixReason
from tests.running import ROOT
from tests.team import Team

# What is typed or written the same way in Japanese.
NOT_ENGLISH = (
    r"/(lunch|highball|stats)|[A-Z][a-z]+/[A-Z]\w+|(?<![a-z])ml\b"
    r"|\b(Telegram|Google|JP|UTC|RBF|ARD|en|a|b|m)\b"
)
FORTNIGHT = """
start | 開始
help | ヘルプ
add そば, カレー, タコス, うどん | 追加 そば、カレー、タコス、うどん
schedule 11:30 weekdays Asia/Tokyo | 予定 11:30 平日 Asia/Tokyo
holidays JP | 祝日 JP
closed そば mon tue | 定休日 そば 月 火
tag カレー 辛い | タグ カレー 辛い
need 辛い | 条件 辛い
undo | 取り消し
untag カレー 辛い | タグ削除 カレー 辛い
another | 別の
ate ラーメン | 食べた ラーメン
variety 2 | 間隔 2
rename うどん -> 讃岐 | 名前変更 うどん → 讃岐
remove タコス | 削除 タコス
remove ピザ | 削除 ピザ
places | 一覧
schedule | 予定
model thumbs | モデル いいね
stats | 成績
stats そば | 成績 そば
pause until tomorrow | 休止 明日まで
resume | 再開
walk そば 5 | 徒歩 そば 5分
price そば 900 | 値段 そば 900円
within 10 | 範囲 10分
budget 1000 | 予算 1000円
office | オフィス
rate そば 90 | 評価 そば 90
tour | ツアー
me avoid 辛い | 自分 除外 辛い
me days tue thu | 自分 曜日 火 木
me out next week | 自分 不在 来週
me | 自分
who | 点呼
vote | 投票
avoid 辛い tomorrow | 除外 辛い 明日
closed カレー 2 weeks | 定休日 カレー 2週間
note そば 現金のみ | メモ そば 現金のみ
ate そば yesterday 80 | 食べた そば 昨日 80
skip yesterday | スキップ 昨日
history | 履歴
settings | 設定
stats me | 成績 自分
help today | ヘルプ 今日
help places | ヘルプ お店
help rules | ヘルプ ルール
help me | ヘルプ 自分
help settings | ヘルプ 設定
/highball help | /highball ヘルプ
export | 書き出し
forget me | 消去 自分
language | 言語
/highball 300 | /highball 300
/highball another | /highball 別の
/highball poured cola 40 lemon 0 | /highball 作った コーラ 40 レモン 0
/highball best | /highball ベスト
/highball recipe cola 30-45 | /highball レシピ コーラ 30-45
/highball recipe | /highball レシピ
/stats highball | /stats ハイボール
/highball model ard | /highball モデル ARD
/stats highball | /stats ハイボール
/highball recipe lemon-soda | /highball レシピ レモンソーダ
/highball recipe 梅: 梅 2-9 step 1, 湯 fills 90 | /highball レシピ 梅: 梅 2-9 刻み 1、湯 合計 90
/highball more lemon | /highball レモン多め
/highball for 4 | /highball 4人分
/highball history | /highball 履歴
/highball undo | /highball 取り消し
"""


def play(team, column):
    """Five commands a day, around the scheduled post and its ratings."""
    typed = [line.split(" | ")[column] for line in FORTNIGHT.strip().splitlines()]
    typed[0] = "/start"
    for day in range(14):
        for text in typed[5 * day : 5 * day + 5]:
            answer = team.say(text if text.startswith("/") else f"/lunch {text}")
            if "👍" in answer.buttons:
                team.say(str(50 + day), "u2", to=answer)
        due = team.chat.next_post(team.now)
        if due and due < team.now + timedelta(1) and (card := team.tick(due)) and day % 4:
            team.press(card, "👍", "u3")
            question = team.say("4", "u4", to=card)
            team.press(question, "4/5", "u4")
        team.now = team.now.replace(hour=0) + timedelta(1)


def test_the_same_fortnight_in_both_languages(tmp_path, monkeypatch):
    drawn, draw = [], Text.draw
    with Team(tmp_path / "en") as english, Team(tmp_path / "ja", locale="ja-JP") as japanese:
        play(english, 0)
        monkeypatch.setattr(Text, "draw", lambda t, r: (drawn.append(t.get_text()), draw(t, r)))
        play(japanese, 1)
        assert japanese.ratings() == english.ratings() != []
        assert japanese.chat.places == english.chat.places
        assert len(japanese.board.sent) == len(english.board.sent)
    said = [text for sent in japanese.board.sent for text in (sent.text, *sent.buttons)]
    assert "1位の確率" in drawn
    for text in said + drawn:
        assert not re.search("[A-Za-z]", re.sub(NOT_ENGLISH, "", text, flags=re.ASCII)), text


def test_switching_the_language_rewords_old_cards_and_can_be_undone(team, card):
    assert "日本語" in team.say("/lunch language 日本語").text
    team.press(card, "👍", "u2")
    assert "今日のランチ" in card.text
    assert "I speak English" in team.say("/lunch undo").text
    assert "en (English), ja" in team.say("/lunch language klingon").text


@pytest.mark.parametrize(
    ("locale", "code"), [("ja", "ja"), ("ja_JP.UTF-8", "ja"), ("de-DE", "en"), ("", "en")]
)
def test_a_locale_gives_the_nearest_language(locale, code):
    assert nearest(locale) == code


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_catalogue_has_every_message_and_no_other(code):
    """`make messages` brings a catalogue in step."""
    found = extract_from_dir(ROOT / "bot")
    wanted = {(context, message) for _, _, message, _, context in found}
    with (ROOT / f"bot/locales/{code}/messages.po").open("rb") as source:
        catalogue = [message for message in read_po(source, abort_invalid=True) if message.id]
    assert {(m.context, m.id) for m in catalogue} == {
        (context, tuple(filter(None, id)) if isinstance(id, tuple) else id)
        for context, id in wanted
    }
    for message in catalogue:
        english = message.id[1] if message.pluralizable else message.id
        for text in message.string if message.pluralizable else [message.string]:
            assert text and not message.fuzzy, english
            assert placeholders(text) == placeholders(english), english


@pytest.mark.parametrize("level", ["", "lunch", "highball"])
def test_no_word_means_two_commands(level):
    words = [word for command in FEATURES.under(level) for word in command.words]
    assert len(words) == len(set(words))


def test_every_reason_that_the_engine_gives_has_its_words():
    assert {reason.name.lower() for reason in Reason} <= REASONS.keys()
    assert {reason.name.lower() for reason in MixReason} <= MIX_REASONS.keys()
