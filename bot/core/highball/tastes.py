"""Which ingredient of a recipe a taste comes from."""

import re

from bot.core.state.chat import Chat
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.records import Wish

_SPIRITS = (
    r"whiske?y|bourbon|\brye\b|scotch|\bgin\b|vodka|\brum\b|tequila|mezcal|brandy|cognac|shochu"
    r"|\bsake\b|pisco|cacha|ウ[イィ]スキー|バーボン|ジン(?!ジャ)|ウォッカ|ラム|テキーラ|焼酎|梅酒"
)
# What gives each taste, the likeliest first.
_SOURCES = {
    "strong": (_SPIRITS, r"coffee|beans|espresso|\btea\b|matcha|concentrate|豆|粉|コーヒー|茶"),
    "sweet": (
        r"syrup|sugar|honey|agave|simple|grenadine|シロップ|砂糖|はちみつ|蜂蜜",
        r"cola|coke|tonic|ginger|lemonade|liqueur|triple sec|cointreau|sweet"
        r"|コーラ|トニック|ジンジャー",
    ),
    "sour": (r"lemon(?!ade)|lime|citr|yuzu|grapefruit|vinegar|レモン|ライム|ゆず|柚子|酢",),
    "bitter": (r"bitters|angostura|campari|amaro|aperol|ビターズ|カンパリ", r"tonic|トニック"),
    "watery": (r"water|soda|水|湯|ソーダ",),
}


def source(chat: Chat, recipe: Recipe, taste: str) -> Wish | None:
    """What to do for more of a taste: as the chat has said, or as the names suggest."""
    if (said := chat.setup.meanings.get((recipe.name, taste))) and said.ingredient in recipe.units:
        return said
    if taste == "watery" and (strong := source(chat, recipe, "strong")):
        return Wish(strong.ingredient, -strong.direction)
    adjustable = [i for i in recipe.ingredients if i.fills or i.high > i.low]
    alcoholic = [i for i in adjustable if i.abv] if taste == "strong" else []
    if alcoholic:
        return Wish(max(alcoholic, key=_alcohol).name, +1)
    for pattern in _SOURCES[taste]:
        if found := [i for i in adjustable if re.search(pattern, i.name)]:
            return None if found[1:] else Wish(found[0].name, +1)
    return None


def _alcohol(ingredient: Ingredient) -> float:
    return ingredient.abv * ingredient.usual * ingredient.measure.size
