"""The words around a number that show whether it is a rating, in English and Japanese."""

import re


def _any(english: str, japanese: str = "") -> re.Pattern[str]:
    """English entries are whole words, with `_` for a space and `*` for any ending."""
    words = "|".join(english.split()).replace("_", " ").replace("*", "[a-z]*")
    unspaced = sorted(japanese.split(), key=len, reverse=True)
    return re.compile("|".join([rf"(?<![a-z'])(?:{words})(?![a-z'])", *unspaced]))


# They go with a rating and say nothing else.
FRAME = _any(
    """(?:gonna_|i'?ll_|i'?d_)?go_with giv(?:e|ing)_(?:this|that)_one (?:that|this)_one
    (?:it|that)_was (?:call|make)_it_an? sadly unfortunately okay flat_out clean firm
    respectable i'?d_(?:give|say|rate) i'?ll_(?:give|say) i_(?:would_)?(?:give|say|rate)
    giv(?:e|ing)_(?:it|this|that) going_with i_(?:guess|think|reckon|suppose) (?:for|from)_me
    for_(?:this_one|today|lunch) it'?s_an? that'?s_an? (?:it|this)_gets at_(?:best|most)
    all_(?:in_all|told|round) this_time my_(?:score|rating|vote)(?:_is)? or_so no_notes a an it
    this today overall solid strong easy easily generous honest* probably maybe perhaps about
    around roughly approx like ish eh hm+ um+ well so wow oof ugh lol haha* tbh imo imho
    definitely big huge two just score rating rated verdict yes yeah yep yup nah and but though
    tho or really very pretty quite""",
    """今日の?は? 今回は 個人的には? 私は 自分は 総合 評価 点数 だいたい 大体 くらい ぐらい
    ですかね かね かなー なー な ー っす ほど ほぼ ちょっと で[、,]?お願いします ってところ
    といったところ かと 採点 スコア 結果 今日 前後 程度 かな[ぁあ]? かも です でした ですね
    だね だな ってとこ ろ あげます つけます うーん まあ まぁ 正直 文句なしの? 堂々の 安定の
    余裕の 甘めに 辛めに つけて おまけで ギリギリ ギリ 約 は で の ね よ (?<![a-z])w+(?![a-z])
    笑""",
)
# Before a number, they give it to a dish: "the latte gets an 83".
GIVING = re.compile(
    r"\b(?:gets?|deserves?|earns?|(?:was|is|'s)(?= an? )|giv(?:e|ing) [\w ]+?) (?:an? )?"
    r"(?:solid |easy |strong )?$|(?:は|に|なら|で|けど)$"
)
# They judge a meal or a drink.
JUDGEMENT = _any(
    """mush* worth worthy expect* steep generous okay-?ish alright all_right ok-?ish passable
    edible serviceable forgett* memorable inspired uninspir* blah mid overhyped hype* legit
    bomb elite top_(?:tier|notch) chef'?s_kiss stunning gorgeous beautiful* heaven* exceptional
    impress* surpris* pleasant* comfort* reliable consistent* dependable solid_[a-z]+ flawless
    sublime mind_?blow* blown_away obsessed craving licked finished_every couldn'?t_finish
    never_disappoints dreadful vile revolting abysmal atrocious grim dire depress* miserable
    let_?down regret* ripoff rip-off stingy skimpy meagre measly limp wilted gummy gluey sticky
    starchy chalky gritty fatty gristly fishy smoky charred sour* spic* salt* sweet* crumbly
    fluffy flaky buttery silky savou?ry umami zing* punch* kick mild muted dull plain diluted
    strong_(?:enough|for) too_[a-z]+ a_(?:bit|little|tad|touch) kinda lacks? lack*
    missing_something under[a-z]+ed over[a-z]+ed hair sick ill bloated stuffed still_hungry
    could_have_been
    (?:was|were)_(?:just_|only_|pretty_|really_|so_)?(?:ok|okay|fine|good|great|nice|warm|hot|small|big|huge|off|perfect)
    delici* delish tast* yum* flavo* amazing awesome excellent fantastic superb incredible
    wonderful outstanding brilliant lovely loved liked enjoyed hated divine phenomenal stellar
    unreal banger slap* nailed spot_on hit_the_spot decent average mediocre meh okay_ish so-so
    forgettable boring nothing_special nothing_to_write disappoint* underwhelm* overrated awful
    terrible horrible gross disgusting inedible undrinkable bad worst poor sad yuck rough bland
    salty sweet sour bitter spicy greasy oily dry soggy mushy rubbery chewy tough stale burnt
    raw overcooked undercooked cold lukewarm watery watered weak flat fresh crisp* crunchy
    juicy tender rich creamy smooth light heavy refreshing balanced filling satisfying hearty
    overpriced pricey expensive value portion* tiny generous_[a-z]+ slow rude friendly service
    recommend* not_for_me not_my_thing could_(?:use|be_better)
    (?:would|wouldn'?t|will|won'?t|never|not)_(?:[a-z]+_){0,3}(?:again|back) never_again
    stomach favou?rite better worse too_(?:much|little|strong|small|hot|thin|thick)
    (?:needs?|more|less)_salt season* cooked nasty fine_but good_but tangy fizzy syrupy boozy""",
    """高い 安い 微妙 完璧 予想以上 予想外 期待 口に合 固め 硬め 濃いめ 辛め[だで] 味 感動 幸せ
    至福 優勝 神 やば ヤバ 抜群 上品 本格 間違いない 安定 さすが 流石 無難 平凡 可もなく
    今ひとつ 今一 イマひとつ がっかり ガッカリ 損 割高 お得 丁寧 雑な 熱々 アツアツ 揚げたて
    焼きたて 炊きたて べちゃ ベチャ べた ギト 水っぽ 生焼け 臭 くど 重[いかた] 軽[いかく] 少な
    多すぎ すぎ 過ぎ 足りな お腹いっぱい 満腹 完食 食感 歯ごたえ 風味 コク 効いて きいて
    もう頼まない また頼 もういい 通[ういえ] おすすめ オススメ お気に入り 気に入 惜しい おしい
    ねばり 染み しみ おいし 美味 うま 旨 ウマ まず[いかっ] 不味 マズ 最高 最悪 絶品 満足 不満
    微妙な味 普通 ふつう まあまあ そこそこ いまいち イマイチ いまひとつ 残念 ひどい 酷い 当たり
    アタリ ハズレ はずれ 期待[以通外は] 好き 好み また行きたい また食べ また来 また飲
    もう行かない 二度と リピ ごちそうさま ご馳走 しょっぱ 辛[いかすくめ] 甘[いかすくめ]
    苦[いかす] 酸っぱ すっぱ 濃[いかすく厚] 薄[いかすく味] ぬる 冷め[てた] 硬[いかす]
    固[いかす] 柔らか やわらか のびて 伸びて 油っ 脂っ 脂 パサ サクサク ぷりぷり プリプリ
    もちもち ふわ とろ ジューシー 新鮮 あっさり さっぱり こってり コシ 香り 香ば 出汁 だし
    味[がはもの付] 量[がはも少多] ボリューム コスパ 接客 物足り もたれ 悪くな よかった 良かった
    食べられな 飲みやす 焦げ""",
)
# They may judge a meal, or merely agree to a plan.
APPROVAL = _any("good great perfect* nice fine best love cool fab* top", "いい 良い 一番")
FOOD = _any(
    """dish* noodles? ramen soba udon pho curry rice sushi fish chicken pork
    beef meat steak burger fries chips pizza pasta taco* burrito salad soup broth sauce bread
    sandwich* wrap dumplings? katsu tempura tofu eggs? veg* dessert cake coffee tea latte drink
    mix smoothie lemon cola whisk* gyoza kebab falafel hummus poke bento bagel toast omelet*
    salmon tuna shrimp prawns? lamb duck bacon wings? ribs? gravy dressing toppings? filling
    batter bun patty lasagn* risotto gnocchi biryani dal thali kimchi bibimbap miso teriyaki
    espresso juice highball soda ice cocktail spice salt crust cheese naan bowl""",
    """麺 スープ つゆ ラーメン そば 蕎麦 うどん カレー ご飯 ごはん 肉 魚 野菜 寿司 ネタ カツ
    唐揚げ からあげ 天ぷら 餃子 パスタ ピザ パン サラダ ソース タレ 定食 丼 デザート コーヒー
    ラテ チャーシュー 衣 弁当 米 卵 玉子 刺身 焼き 揚げ 汁 具 盛り ハンバーグ バーガー チキン
    ナン オムライス チャーハン 炒飯 ハイボール ドリンク 炭酸 レモン""",
)
# They make plans, or pass on what someone else said.
ELSEWHERE = _any(
    """see_(?:you|ya|u) on_my_way omw i'?m_(?:in|out|off|down) count_me (?<!be_)coming(?!_back)
    join* can'?t_(?:make|come) meet* calls? calling book* reserv* lobby downstairs upstairs
    elevator entrance leav* heading late pls please thanks thx ty noted got_it will_do sure
    agree* idea plan sounds? looks? works let'?s shall tomorrow yesterday
    last_(?:time|week|month|year) next_(?:week|time_we)
    (?:mon|tues|wednes|thurs|fri|satur|sun)day closed shut holiday birthday remote seats?
    pay owe split coupon discount loyalty card stamps google yelp tabelog tripadvisor michelin
    reviews? online maps says said according apparently heard supposed never_been haven'?t
    chance battery phone exam test quiz game match hotel if who* anyone everyone someone of_us
    number button react* skip* ticket headcount total outside walk* rain* share free_[a-z]+ fyi
    yet""",
    """了解 承知 りょ 行きます 行けます 行けません 行けない 行こ 参加 欠席 合流 集合 向か 予約
    会議 打ち?合 出張 先に あとで 後で お願い ありがと すみません ごめん 明日 昨日 前回 先週
    来週 休み 休業 定休 らしい だって そうです って(?:聞|言|ほんと) 食べログ ぐるなび 口コミ
    クチコミ レビュー グーグル 雑誌 平均 試験 テスト 試合 ポイント クーポン 割引 番号 席 雨
    確率 まだ 賛成 同意 よさそう 良さそう しそう まそう 楽しみ ですか(?!ね) 確認 合計 注意
    歓迎会 送別会 締め?切 提出 ますか ません[か?] いいの 連れて""",
)
# Right after a number, they make it a measure of something.
UNITS = re.compile(
    r" ?-?(?:(?:min(?:ute)?s?|sec(?:ond)?s?|h(?:ou)?rs?|[ap]\.?m|o'clock|sharp|days?|weeks?|months?"
    r"|years?|times?|people|ppl|persons?|pax|of|more|extra|each|off|left|percent|per|yen|bucks|quid"
    r"|dollars?|euros?|cents?|[kc]?m|met(?:er|re)s?|miles?|blocks?|degrees?|k?cal(?:ories)?|k?g|ml"
    r"|oz|pieces?|pcs|st|nd|rd|th|[fhkx]|is|are|was|jan|feb|mar(?:ch)?|apr(?:il)?|june?|july?|aug"
    r"|sept?|oct|nov|dec)(?![a-z'])|[$€£¥°]"
    r"|[時分秒円人名階月日年回個本枚杯皿品番号席食件割倍度歳位軒社週台つ]"
    r"|セット|盛|メートル|キロ|グラム|だけ|まで|から|以[上下内降]|オフ|引|増|[はにがも](?![ずぎ]))"
)
# Right before a number, they make it a time, a place or a count.
LABELS = re.compile(
    r"(?:(?<![a-z'])(?:at|on|in|by|to|till?|until|from|for|after|before|since|than|of|the|only"
    r"|we'?re|table|room|floor|gate|exit|bus|route|line|number|no\.|order|ext|building|locker|jan"
    r"|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)"
    r"|[$€£¥#№]|あと|残り|第|室|内線|テーブル) ?$"
)
