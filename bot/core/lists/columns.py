"""Which column of a table holds what, going by its heading."""

import re
from collections.abc import Sequence

from bot.core import limits
from bot.core.reading.names import key

Row = Sequence[str]
Columns = dict[str, int]

# Each column's headings, the likeliest first.
_HEADINGS = {
    "name": """placename restaurantname businessname shopname storename restaurant place item name
    title where venue shop store spot eatery cafe lunch lunchspot lunchplace location
    店名 店舗名 お店 店 店舗 お店の名前 レストラン 名称 名前 タイトル 場所
    lokal ristorante restaurante titel titre título titolo tytuł nom nombre nome naam название
    제목 이름 식당 가게 상호 标题 標題 名稱""",
    "link": "link url googlemapsurl website web homepage map googlemap maplink リンク 地図",
    "tags": "tag cuisine category type genre タグ ジャンル etiqueta",
    "closed": "closed closedday closedon daysclosed closingday dayoff 定休日 休み 休業日 ruhetag",
    "note": "note comment memo description メモ 備考 コメント",
    "date": "date day when lunchdate visitdate visited 日付 日時 年月日 datum",
    "person": "person rater who by user member colleague 人 評価者 氏名 メンバー",
    "score": "score rating point star 点数 評価 点",
    "thumb": "thumb",
    "kind": "kind",
    "chat": "chat",
    "other": """address phone tel price cost option id no number people total average avg mean week
    weekday minute distance count visit 住所 電話 電話番号 価格 値段 金額 予算 人数 平均 合計
    曜日""",
}
_KEYS = {column: [key(word) for word in words.split()] for column, words in _HEADINGS.items()}


def heading(cell: str) -> str:
    """Less any remark in brackets or scale, and a plural."""
    word = re.sub(r"\W", "", key(re.sub(r"(?<=.)(?:[(（/]| out of ).*", "", cell[:60])))
    return word if word in ("address", "status") else word.removesuffix("s")


def is_known(cell: str) -> bool:
    return any(heading(cell) in words for words in _KEYS.values())


def read_header(row: Row) -> Columns:
    cells = list(map(heading, row[: limits.COLUMNS]))
    columns = {}
    for column, words in _KEYS.items():
        if found := [word for word in words if word in cells]:
            columns[column] = cells.index(found[0])
    if len(cells) > 3 and cells[2] == "url" and not is_known(row[0]):  # Takeout, in any language
        columns.setdefault("name", 0)
    if "date" in columns and "name" in columns:  # date,name,place: that name is a person's
        for word in (key("name"), key("名前")):
            if word in cells and cells.index(word) != columns["name"]:
                columns.setdefault("person", cells.index(word))
    return columns
