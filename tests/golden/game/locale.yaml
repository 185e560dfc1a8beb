# The translations are model-translated.
locales:
  - { id: en, description: "English" }
  - { id: ar, description: "العربية", partial: true }
  - { id: hi, description: "हिन्दी", partial: true }
  - { id: ja, description: "日本語", partial: true, fonts: [fonts/Japanese.otf] }

lines:
  - en: "The Night Ferry"
    ar: "عبّارة الليل"

  - en: "Ferry"
    ar: "العبّارة"
    hi: "नौका"
    ja: "フェリー"

  - en: "The {em}last{/em} ferry leaves at 9, and my {color #7fe0c4}ticket{/color} is still wet from the rain."
    ar: "تغادر العبّارة {em}الأخيرة{/em} إلى Oslo في الساعة 9، وما زالت {color #7fe0c4}تذكرتي{/color} مبللة من المطر."
    hi: "{em}आख़िरी{/em} नौका रात्रि 9 बजे छूटती है, और मेरा {color #7fe0c4}टिकट{/color} वर्षा से अब भी बिल्कुल गीला है।"
    ja: "{em}最終{/em}のフェリーは9時に出るのに、私の{color #7fe0c4}切符{/color}はまだ雨でぬれている。"

  - en: "Is this the ferry to Oslo?"
    ar: "هل هذه هي العبّارة إلى Oslo؟"

  - en: "I have a ticket, but it fell into the harbour this morning, and I am afraid that nobody can read the date on it any more."
    ar: "معي تذكرة، لكنها سقطت في مياه الميناء هذا الصباح، وأخشى ألا يستطيع أحد أن يقرأ التاريخ المكتوب عليها بعد الآن مهما حاول."

  - en: "Goodbye."
    ar: "مع السلامة."
