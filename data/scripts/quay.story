room quay "The Quay":
    on enter:
        if not arrived:
            set arrived = true
            mira "Nine hours of interpreting, and nobody said anything."
            mira "Now for the last ferry home."

    object ferry "ferry":
        on look:
            "The last ferry. Possibly also the first ever built."
        on use:
            osman "Ticket first, boat second."

    object osman:
        on look:
            "A moustache, with a ferryman attached."
        on talk:
            osman "Ticket, please."
            dialog:
                "When do you leave?" once:
                    osman "When my tea is finished. So, any hour now."
                "What if I board without a ticket?" once:
                    #. A penalty to pay. In English it sounds like permission.
                    osman "Fine." @penalty
                    mira "The expensive kind, I take it."
                "Where do I get a ticket?" if not has ticket:
                    osman "From Pasha, in the office. Bring coins. And a snack."
                "I'll be right back.":
                    leave
        on use simit:
            osman "Not for me. The seeds get lost in the moustache."
        on use ticket:
            drop ticket
            osman "Beak marks. It's genuine. All aboard!"
            mira "Home, where I can have the last word. My own."
            end

    object fountain "fountain":
        on look:
            "People throw money in here. I admire their confidence."
        on use:
            if fountain_searched:
                "Nothing left but water."
            else:
                set fountain_searched = true
                set coins = coins + 3
                #. She has just fished them out of a wishing fountain.
                "{coins, plural, one {# coin} other {# coins}}! I'm soaked, but solvent."

    object cart "bread cart":
        on look:
            "The note says the last one is free. My favourite word in any language."

    object ring "sesame ring":
        on look:
            "The last of the day. I know how it feels."
        on use:
            hide ring
            take simit
            "You're coming with me."

    object sign "sign":
        on look:
            #. The sign is an image with a variant for each language.
            "It says “Tickets”. At last, something I don't have to translate."

    object door "ticket office":
        on look:
            "The light is on. Someone inside is whistling."
        on use:
            go office

    object cat "cat":
        on look:
            "Six languages, and I still can't get a word out of a cat."
