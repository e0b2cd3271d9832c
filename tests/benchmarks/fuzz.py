"""Coverage-guided fuzzing of the parsers. Needs `pip install atheris`.

python -m tests.benchmarks.fuzz -max_total_time=300 -max_len=300 -timeout=5
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot.core"]):
    from tests import parsers

TARGETS = parsers.ALL
VERBS = parsers.VERBS
SEEDS = (
    "72,5/100 good",
    "11:30 pm mon-fri Asia/Tokyo",
    "x: rum 40% 20-50 ml step 5 start 30, cola fills 200",
    "rum 1-5 g, lime 0-9 extra",
    'Name;URL;Tags;Closed\n"a";https://a.b;x;mon',
    "cola 40 lemon 3",
    "Soba -> Curry",
    "Soba mon tue",
    "until 6 May 2027",
    "DE-BY",
    "page 1",
    "300 ml",
    "no pork or 豚なし tue thu for 2 weeks",
    "from 5/6 through Mon 18 Jan",
    "Soba yesterday 8/10",
    "10点満点中8点 ★★☆ great 👍",
    '{"features":[{"type":"Feature","properties":{"location":{"name":"a"}}}]}',
    "<kml><Placemark><name>a</name></Placemark></kml>",
    "# a\n- [b](https://c.d) e\n  - f\n\n|name|x|\n|--|--|\n|g|h|",
    "date,place,a,b\n1/2/2026,c,80,4/5",
    "a\n03-1234-5678\n1 Main St\nhttps://b.c",
    "cola 30-40",
    "we went to Soba yesterday, it's closed on mondays",
    "明日は休みます。レモン多めで、甘すぎ",
    "Sour\n2 oz gin\n1 egg white\ntop with soda\nGarnish: lime",
)


def one_input(data):
    """The first byte chooses a parser or a command; a zero byte starts another command."""
    commands = []
    for part in filter(None, data.split(b"\0")[:4]):
        choice, text = part[0] % (len(TARGETS) + len(VERBS)), part[1:].decode(errors="ignore")
        if choice < len(TARGETS):
            TARGETS[choice](text)
        else:
            commands.append(f"{VERBS[choice - len(TARGETS)]} {text}")
    if commands:
        parsers.commands(*commands)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for choice in range(1, len(TARGETS) + len(VERBS) + 1):
            for n, seed in enumerate(SEEDS):
                Path(corpus, f"{choice}-{n}").write_bytes(bytes([choice]) + seed.encode())
        atheris.Setup([*sys.argv, corpus], one_input)
        atheris.Fuzz()
