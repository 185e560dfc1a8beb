# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "ar", description: "العربية" }
  - { id: "ja_JP", description: "日本語" }

lines:

  - en_US: "The Lighthouse"
    ar: "المنارة"
    ja_JP: "灯台"

  - en_US: "Kick"
    ar: "اركل"
    ja_JP: "蹴る"

  - en_US: "Inès"
    ar: "إيناس"
    ja_JP: "イネス"

  - en_US: "Bo"
    ar: "بو"
    ja_JP: "ボー"

  - en_US: "Leave it to me."
    ar: "اتركي الأمر لي."
    ja_JP: "任せて。"

  - en_US: "Odo"
    ar: "أودو"
    ja_JP: "オド"

  - en_US: "crank"
    ar: "ذراع تدوير"
    ja_JP: "クランク"

  - en_US: "matches"
    ar: "أعواد ثقاب"
    ja_JP: "マッチ"

  - en_US: "candle"
    ar: "شمعة"
    ja_JP: "ろうそく"

  - en_US: "The last match. It caught!"
    ar: "آخر عود ثقاب. لقد اشتعل!"
    ja_JP: "最後の一本。ついた！"

  - en_US: "lit candle"
    ar: "شمعة مشتعلة"
    ja_JP: "火のついたろうそく"

  - en_US: "That would only hurt my foot."
    ar: "لن أجني إلا ألمًا في قدمي."
    ja_JP: "足が痛くなるだけだ。"

  - en_US: "I can't get there with the bridge up."
    ar: "لا أستطيع الوصول والجسر مرفوع."
    ja_JP: "橋が上がっていて渡れない。"

  - en_US: "Gull Point"
    ar: "رأس النوارس"
    ja_JP: "かもめ岬"

  - en_US: "The ferry is due, and the light is {em}out{/em}."
    ar: "حان موعد العبّارة، والمنارة {em}مطفأة{/em}."
    ja_JP: "もうすぐ船が来るのに、灯りが{em}消えている{/em}。"

  - en_US: "Then we light it ourselves."
    ar: "إذن نضيئها بأنفسنا."
    ja_JP: "じゃあ、僕たちでつけよう。"

  - en_US: "Fog is coming."
    ar: "الضباب قادم."
    ja_JP: "霧が出るぞ。"

  - en_US: "Where is the keeper?"
    ar: "أين حارسة المنارة؟"
    ja_JP: "灯台守はどこ？"

  - en_US: "Ashore. She left a {color #ffb060}notice{/color} on my hut."
    ar: "في البلدة. تركت {color #ffb060}إعلانًا{/color} على كوخي."
    ja_JP: "町だよ。わしの小屋に{color #ffb060}貼り紙{/color}をしていった。"

  - en_US: "Have you got a light?"
    ar: "هل معك ما أشعل به؟"
    ja_JP: "火を持ってる？"

  - en_US: "Take my matches."
    ar: "{player_gender, select, female {خذي} other {خذ}} أعواد ثقابي."
    ja_JP: "このマッチを持っていけ。"

  - en_US: "How is the sea?"
    ar: "كيف حال البحر؟"
    ja_JP: "海の様子は？"

  - en_US: "Wet."
    ar: "مبلل."
    ja_JP: "濡れておる。"

  - en_US: "Wider than yesterday."
    ar: "أوسع من الأمس."
    ja_JP: "昨日より広い。"

  - en_US: "Goodbye."
    ar: "مع السلامة."
    ja_JP: "さようなら。"

  - en_US: "notice"
    ar: "إعلان"
    ja_JP: "貼り紙"

  - en_US: "crate"
    ar: "صندوق"
    ja_JP: "木箱"

  - en_US: "It smells of herring."
    ar: "تفوح منه رائحة الرنجة."
    ja_JP: "ニシンのにおいがする。"

  - en_US: "Something rattles inside."
    ar: "شيء يخشخش في داخله."
    ja_JP: "中で何かがカタカタ鳴る。"

  - en_US: "Nailed shut."
    ar: "مغلق بالمسامير."
    ja_JP: "釘で打ちつけてある。"

  - en_US: "Still nailed shut."
    ar: "ما زال مغلقًا بالمسامير."
    ja_JP: "やっぱり開かない。"

  - en_US: "A crank fell out."
    ar: "سقطت منه ذراع تدوير."
    ja_JP: "クランクが転がり出た。"

  - en_US: "winch"
    ar: "رافعة"
    ja_JP: "巻き上げ機"

  - en_US: "The bridge is down."
    ar: "نزل الجسر."
    ja_JP: "橋が下りた。"

  - en_US: "Too stiff for me. Bo could turn it."
    ar: "لا أقوى على تدويرها. بو يستطيع ذلك."
    ja_JP: "固くて回らない。ボーなら回せそう。"

  - en_US: "bridge"
    ar: "جسر"
    ja_JP: "橋"

  - en_US: "keypad"
    ar: "لوحة أرقام"
    ja_JP: "キーパッド"

  - en_US: "door"
    ar: "باب"
    ja_JP: "扉"

  - en_US: "Locked."
    ar: "مقفل."
    ja_JP: "鍵がかかっている。"

  - en_US: "Someone left a candle on the stairs."
    ar: "ترك أحدهم شمعة على الدرج."
    ja_JP: "階段にろうそくが置いてある。"

  - en_US: "I can see the ferry!"
    ar: "أرى العبّارة!"
    ja_JP: "船が見える！"

  - en_US: "Lantern room"
    ar: "غرفة الفانوس"
    ja_JP: "灯室"

  - en_US: "lamp"
    ar: "مصباح"
    ja_JP: "ランプ"

  - en_US: "There. Come home safely."
    ar: "ها قد أضاءت. عودوا سالمين."
    ja_JP: "これでよし。無事に帰ってきて。"

  - en_US: "stairs"
    ar: "درج"
    ja_JP: "階段"

  - en_US: "To whoever tends the light:\nI have gone ashore to have a tooth pulled. The winch is stiff and the stairs are dark. The door opens to {color #a02838}312{/color}. Please do not feed the gulls, whatever they tell you."
    ar: "إلى من يرعى المنارة:\nذهبت إلى البلدة لأخلع ضرسًا. الرافعة عصيّة والدرج مظلم. يُفتح الباب بالرقم {color #a02838}312{/color}. أرجو عدم إطعام النوارس، مهما قالت لكم."
    ja_JP: "灯りの番をしてくれる方へ\n歯を抜きに町へ行ってきます。巻き上げ機は固く、階段は暗いので気をつけて。扉の番号は{color #a02838}312{/color}です。かもめに何を言われても、餌はやらないでください。"

  - en_US: "{code}"
    ar: "{code}"
    ja_JP: "{code}"

  - en_US: "1"
    ar: "1"
    ja_JP: "1"

  - en_US: "2"
    ar: "2"
    ja_JP: "2"

  - en_US: "3"
    ar: "3"
    ja_JP: "3"

  - en_US: "Open"
    ar: "افتح"
    ja_JP: "開ける"

  - en_US: "The lock clicked."
    ar: "طقطق القفل."
    ja_JP: "カチッと鍵が開いた。"

  - en_US: "Not {code}, then."
    ar: "ليس {code} إذن."
    ja_JP: "{code}ではないようだ。"
