# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "fr_FR", description: "Français" }
  - { id: "ar", description: "العربية" }
  - { id: "ja_JP", description: "日本語", fonts: ["fonts/NotoSansJP-Subset.otf"] }

lines:

  - en_US: "The Last Ferry"
    fr_FR: "Le Dernier Bac"
    ar: "العبّارة الأخيرة"
    ja_JP: "最終フェリー"

  - en_US: "Mira"
    fr_FR: "Mira"
    ar: "ميرا"
    ja_JP: "ミラ"

  - en_US: "Osman"
    fr_FR: "Osman"
    ar: "عثمان"
    ja_JP: "オスマン"

  - en_US: "Pasha"
    fr_FR: "Pacha"
    ar: "باشا"
    ja_JP: "パシャ"

  - en_US: "sesame ring"
    fr_FR: "couronne au sésame"
    ar: "كعكة بالسمسم"
    ja_JP: "ゴマのリングパン"

  - en_US: "Mostly sesame. The rest is hole."
    fr_FR: "Surtout du sésame. Le reste, c'est du trou."
    ar: "معظمها سمسم، والباقي ثقب."
    ja_JP: "ほとんどゴマ。残りは穴。"

  - en_US: "Tempting, but I never eat a potential bribe."
    fr_FR: "Tentant, mais je ne mange jamais un pot-de-vin potentiel."
    ar: "مغرية، لكنني لا آكل ما قد يصلح رشوة."
    ja_JP: "おいしそう。でも賄賂になりそうな物は食べない主義なの。"

  - en_US: "ticket"
    fr_FR: "billet"
    ar: "تذكرة"
    ja_JP: "切符"

  - en_US: "One way. Punched by beak."
    fr_FR: "Aller simple. Poinçonné au bec."
    ar: "ذهاب فقط. مثقوبة بالمنقار."
    ja_JP: "片道切符。くちばしで穴あけ済み。"

  - en_US: "The Quay"
    fr_FR: "Le quai"
    ar: "رصيف الميناء"
    ja_JP: "波止場"

  - en_US: "Nine hours of interpreting, and nobody said anything."
    fr_FR: "Neuf heures d'interprétation, et personne n'a rien dit."
    ar: "تسع ساعات من الترجمة الفورية، ولم يقل أحد شيئًا."
    ja_JP: "九時間も通訳したのに、中身のある話はゼロ。"

  - en_US: "Now for the last ferry home."
    fr_FR: "Et maintenant, le dernier bac pour rentrer."
    ar: "والآن، إلى آخر عبّارة تعيدني إلى البيت."
    ja_JP: "さあ、最終フェリーで帰ろう。"

  - en_US: "ferry"
    fr_FR: "bac"
    ar: "عبّارة"
    ja_JP: "フェリー"

  - en_US: "The last ferry. Possibly also the first ever built."
    fr_FR: "Le dernier bac. Peut-être aussi le premier jamais construit."
    ar: "آخر عبّارة. وربما أول عبّارة صُنعت أيضًا."
    ja_JP: "本日最後の船。たぶん史上最初の船でもある。"

  - en_US: "Ticket first, boat second."
    fr_FR: "Le billet d'abord, le bateau ensuite."
    ar: "التذكرة أولًا، ثم المركب."
    ja_JP: "切符が先、船はあとだ。"

  - en_US: "A moustache, with a ferryman attached."
    fr_FR: "Une moustache, avec un passeur au bout."
    ar: "شارب، ومعه بحّار."
    ja_JP: "立派な口ひげ。船頭さん付き。"

  - en_US: "Ticket, please."
    fr_FR: "Votre billet, s'il vous plaît."
    ar: "التذكرة من فضلكِ."
    ja_JP: "切符を拝見。"

  - en_US: "When do you leave?"
    fr_FR: "Quand partez-vous ?"
    ar: "متى تنطلق؟"
    ja_JP: "出発はいつ？"

  - en_US: "When my tea is finished. So, any hour now."
    fr_FR: "Quand j'aurai fini mon thé. D'une heure à l'autre, donc."
    ar: "حين أنهي شايي. أي بين ساعة وأخرى."
    ja_JP: "このお茶を飲み終えたらな。なに、ほんの数時間だ。"

  - en_US: "What if I board without a ticket?"
    fr_FR: "Et si je monte sans billet ?"
    ar: "وماذا لو ركبت بلا تذكرة؟"
    ja_JP: "切符なしで乗ったら？"

  - en_US: "Fine."
    context: "penalty"
    fr_FR: "Amende."
    ar: "غرامة."
    ja_JP: "罰金だ。"

  - en_US: "The expensive kind, I take it."
    fr_FR: "Du genre salé, j'imagine."
    ar: "من النوع الباهظ، على ما أظن."
    ja_JP: "きっとお高いんでしょうね。"

  - en_US: "Where do I get a ticket?"
    fr_FR: "Où trouver un billet ?"
    ar: "من أين أحصل على تذكرة؟"
    ja_JP: "切符はどこで買えるの？"

  - en_US: "From Pasha, in the office. Bring coins. And a snack."
    fr_FR: "Chez Pacha, au guichet. Prévoyez des pièces. Et un casse-croûte."
    ar: "من باشا في المكتب. خذي معكِ نقودًا، وشيئًا يؤكل."
    ja_JP: "売り場のパシャからだ。コインを持っていけ。おやつもな。"

  - en_US: "I'll be right back."
    fr_FR: "Je reviens tout de suite."
    ar: "سأعود حالًا."
    ja_JP: "すぐ戻るわ。"

  - en_US: "Not for me. The seeds get lost in the moustache."
    fr_FR: "Sans façon. Les graines se perdent dans la moustache."
    ar: "لا، شكرًا. السمسم يضيع في شاربي."
    ja_JP: "遠慮しとく。ゴマがひげの中で迷子になる。"

  - en_US: "Beak marks. It's genuine. All aboard!"
    fr_FR: "Des traces de bec. Il est authentique. En route !"
    ar: "آثار منقار. إنها أصلية. هيا إلى العبّارة!"
    ja_JP: "くちばしの跡。本物だな。さあ、乗った乗った！"

  - en_US: "Home, where I can have the last word. My own."
    fr_FR: "À la maison, j'aurai le dernier mot. Et il sera de moi."
    ar: "إلى البيت، حيث الكلمة الأخيرة لي. ومن تأليفي."
    ja_JP: "さあ帰ろう。家でなら、自分の言葉でしゃべれる。"

  - en_US: "fountain"
    fr_FR: "fontaine"
    ar: "نافورة"
    ja_JP: "噴水"

  - en_US: "People throw money in here. I admire their confidence."
    fr_FR: "Des gens jettent de l'argent là-dedans. J'admire leur confiance."
    ar: "الناس يرمون نقودهم هنا. تعجبني ثقتهم."
    ja_JP: "みんなここにお金を投げるのよね。人を疑わないって素敵。"

  - en_US: "Nothing left but water."
    fr_FR: "Il ne reste que de l'eau."
    ar: "لم يبقَ سوى الماء."
    ja_JP: "もう水しか残ってない。"

  - en_US: "{coins, plural, one {# coin} other {# coins}}! I'm soaked, but solvent."
    fr_FR: "{coins, plural, one {# pièce} many {# de pièces} other {# pièces}} ! Je suis {speaker_gender, select, female {trempée} other {trempé}}, mais solvable."
    ar: "{coins, plural, zero {لا قطع نقدية} one {قطعة نقدية واحدة} two {قطعتان نقديتان} few {# قطع نقدية} many {# قطعةً نقدية} other {# قطعة نقدية}}! تبللت، لكن صارت لديّ سيولة."
    ja_JP: "コインが{coins, plural, other {#枚}}！びしょ濡れだけど、懐も潤ったわ。"

  - en_US: "bread cart"
    fr_FR: "chariot à pain"
    ar: "عربة الكعك"
    ja_JP: "パンの屋台"

  - en_US: "The note says the last one is free. My favourite word in any language."
    fr_FR: "D'après l'étiquette, la dernière est gratuite. Mon mot préféré, dans toutes les langues."
    ar: "تقول الورقة إن الأخيرة مجانية. كلمتي المفضلة في كل اللغات."
    ja_JP: "「最後の一個は無料」だって。無料って、何語で聞いてもいい言葉。"

  - en_US: "The last of the day. I know how it feels."
    fr_FR: "La dernière de la journée. Je compatis."
    ar: "آخر كعكة اليوم. أعرف شعورها."
    ja_JP: "最後まで居残りね。気持ちはわかるわ。"

  - en_US: "You're coming with me."
    fr_FR: "Toi, tu viens avec moi."
    ar: "ستأتين معي."
    ja_JP: "一緒に来てもらうわよ。"

  - en_US: "sign"
    fr_FR: "enseigne"
    ar: "لافتة"
    ja_JP: "看板"

  - en_US: "It says “Tickets”. At last, something I don't have to translate."
    fr_FR: "Il est écrit « Billets ». Enfin quelque chose que je n'ai pas à traduire."
    ar: "مكتوب عليها «شباك التذاكر». أخيرًا، شيء لا أحتاج إلى ترجمته."
    ja_JP: "「切符売り場」。やっと訳さなくていい言葉に会えた。"

  - en_US: "ticket office"
    fr_FR: "billetterie"
    ar: "مكتب التذاكر"
    ja_JP: "切符売り場"

  - en_US: "The light is on. Someone inside is whistling."
    fr_FR: "C'est allumé. Quelqu'un siffle à l'intérieur."
    ar: "النور مضاء، وأحدهم يصفّر في الداخل."
    ja_JP: "明かりがついてる。中で誰かが口笛を吹いてるわ。"

  - en_US: "cat"
    fr_FR: "chat"
    ar: "قطة"
    ja_JP: "猫"

  - en_US: "Six languages, and I still can't get a word out of a cat."
    fr_FR: "Six langues, et toujours pas moyen de tirer un mot d'un chat."
    ar: "ست لغات، وما زلت عاجزة عن انتزاع كلمة من قطة."
    ja_JP: "六か国語を話せても、猫には返事ひとつもらえない。"

  - en_US: "The Ticket Office"
    fr_FR: "La billetterie"
    ar: "مكتب التذاكر"
    ja_JP: "切符売り場"

  - en_US: "He repeats what people say, for a living. A colleague."
    fr_FR: "Il gagne sa vie en répétant ce que disent les autres. Un confrère."
    ar: "يكسب رزقه من تكرار كلام الناس. زميل مهنة."
    ja_JP: "人の言葉を繰り返すのが仕事。同業者ね。"

  - en_US: "Squawk! Closed for lunch!"
    fr_FR: "Rrroh ! Fermé pour le déjeuner !"
    ar: "قاق! مغلق للغداء!"
    ja_JP: "クエーッ！昼休ミ中！"

  - en_US: "It's nearly eight in the evening."
    fr_FR: "Il est presque huit heures du soir."
    ar: "الساعة تقارب الثامنة مساءً."
    ja_JP: "もうすぐ夜の八時よ。"

  - en_US: "And {em}still{/em} no lunch!"
    fr_FR: "Et {em}toujours{/em} pas de déjeuner !"
    ar: "ولا غداء {em}حتى الآن{/em}!"
    ja_JP: "ナノニ昼メシガ{em}マダ{/em}来ナイ！"

  - en_US: "Next, please!"
    fr_FR: "Au suivant !"
    ar: "التالي، من فضلكم!"
    ja_JP: "次ノ方、ドウゾ！"

  - en_US: "How did a parrot get this job?"
    fr_FR: "Comment un perroquet a-t-il décroché ce poste ?"
    ar: "كيف حصل ببغاء على هذه الوظيفة؟"
    ja_JP: "どうしてオウムがこの仕事に？"

  - en_US: "Same answer to every question. Top of the class."
    fr_FR: "Même réponse à toutes les questions. Premier au concours."
    ar: "جواب واحد لكل الأسئلة. الأول على الدفعة."
    ja_JP: "何ヲ聞カレテモ同ジ答エ。首席デ合格！"

  - en_US: "One ticket, please."
    fr_FR: "Un billet, s'il vous plaît."
    ar: "تذكرة واحدة من فضلك."
    ja_JP: "切符を一枚ください。"

  - en_US: "Wet coins again. Here's your ticket."
    fr_FR: "Encore des pièces mouillées. Voilà votre billet."
    ar: "نقود مبللة مجددًا. تفضلي تذكرتكِ."
    ja_JP: "マタ濡レタコインカ。ハイ、切符。"

  - en_US: "Can I pay in compliments?"
    fr_FR: "Je peux payer en compliments ?"
    ar: "هل يمكنني الدفع بالمجاملات؟"
    ja_JP: "お世辞で払ってもいい？"

  - en_US: "Three coins. Go and make a wish at the fountain."
    fr_FR: "Trois pièces. Allez faire un vœu à la fontaine."
    ar: "ثلاث قطع نقدية. اذهبي وتمنّي أمنية عند النافورة."
    ja_JP: "コイン三枚。噴水デ願イ事デモシテキナ。"

  - en_US: "Fine."
    context: "agreement"
    fr_FR: "D'accord."
    ar: "حسنًا."
    ja_JP: "わかったわよ。"

  - en_US: "Goodbye."
    fr_FR: "Au revoir."
    ar: "مع السلامة."
    ja_JP: "さようなら。"

  - en_US: "Goodbye! Goodbye!"
    fr_FR: "Au revoir ! Au revoir !"
    ar: "مع السلامة! مع السلامة!"
    ja_JP: "サヨウナラ！サヨウナラ！"

  - en_US: "Sesame! We're open!"
    fr_FR: "Sésame ! On ouvre !"
    ar: "سمسم! افتح يا شبّاك!"
    ja_JP: "ゴマダ！開ケ、窓口！"

  - en_US: "timetable"
    fr_FR: "horaires"
    ar: "جدول المواعيد"
    ja_JP: "時刻表"

  - en_US: "Every boat is crossed out but the eight o'clock."
    fr_FR: "Tous les bateaux sont rayés, sauf celui de huit heures."
    ar: "كل الرحلات مشطوبة إلا رحلة الثامنة."
    ja_JP: "八時の便のほかは、全部消してある。"

  - en_US: "clock"
    fr_FR: "horloge"
    ar: "ساعة الحائط"
    ja_JP: "時計"

  - en_US: "Five to eight. Judging by the dust, it often is."
    fr_FR: "Huit heures moins cinq. Vu la poussière, ça ne date pas d'hier."
    ar: "الثامنة إلا خمس دقائق. ومنذ سنين، كما يشهد الغبار."
    ja_JP: "八時五分前。このほこりだと、何年も前からね。"

  - en_US: "way out"
    fr_FR: "sortie"
    ar: "المخرج"
    ja_JP: "出口"

  - en_US: "The same door, in back-translation."
    fr_FR: "La même porte, traduite dans l'autre sens."
    ar: "الباب نفسه، بترجمة عكسية."
    ja_JP: "同じ扉の、逆翻訳ね。"
