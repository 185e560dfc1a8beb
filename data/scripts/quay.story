# The wide room, where the game opens and ends.

var cat_moved = false
var bait: away | laid | lain_on | robbed | printed = away   # only chooses the picture of the cat and the treaty

room quay "The Quay":
    on enter:
        once:
            do opening

    ambient:
        wait 14
        animate seal clap

    object osman

    # Two labels with the same words are one line to translate.
    #. On both arms of a signpost. Each country calls the other this. The plot turns on it, so it must not say which shore.
    label to_west "The other shore"
    label to_east "The other shore"

    object signpost "signpost":
        on look:
            "The only wording that both countries would accept."

    object ferry "ferry":
        on look:
            if player == mira:
                mira "A vessel of great experience."
            else:
                #. “She” is his boat.
                osman "She leaks. But only at the bottom."
        on use:
            "Nobody goes home until there's peace."

    # Needs both players: Osman here, and Mira beside the Admiral.
    object whistle "steam whistle":
        on look:
            "The loudest thing on the island, counting the Admiral."
        on use:
            if player == mira:
                mira "Only Osman touches the whistle. It's the one law that both shores obey."
            else:
                do blow_whistle
                if saluted or not tower_open:
                    #. About the blast of the whistle.
                    osman "Best speech I know."
                elif mira in tower:
                    do salute
                else:
                    #. Shouted from the tower window.
                    admiral "What was that? Why is there no interpreter up here to tell me what that was?"

    #. The animal.
    object seal "seal" @animal:
        on look:
            "The international observer."
        on talk:
            animate seal clap
            sound seal
            "He applauds everything. He'll go far."
        on use any:
            sound seal
            "He's only here to observe."

    object glint "something shiny":
        on look:
            "A medal, on the sea bed. The closest the Admiral has come to a shipwreck."
        on use:
            #. My arm is not two metres long.
            "It's two metres down, and my arm isn't."
        on use magnet:
            "Then there would be two things on the sea bed. It needs a string."
        on use border:
            "It reaches, but nothing sticks to it."
        on use tackle:
            animate reach
            sound splash
            hide glint
            drop tackle
            #. The joke is that gold is not magnetic, so the medal is a cheap fake.
            "“For Honesty. Solid gold.” It jumped straight onto the magnet."
            do find_medal

    object cat "cat":
        on look:
            if cat_moved:
                "Nobody needs anything that's under her. She looks lost."
            else:
                #. A clue: she will move for something more important.
                "She's lying on a medal. She always lies on the most important thing in sight."
        on use:
            sound cat
            "Move a cat? I am a {speaker_gender, select, female {woman} other {man}} of peace."
        on talk:
            sound cat
            "She understands. She just doesn't recognise our government."
        on use tackle:
            "The cat is not magnetic. Science thanks me."
        on use drafts:
            "She can tell that nobody needs these."
        on use treaty:
            if cat_moved:
                #. The cat left a paw print on the treaty.
                "She has already signed."
            else:
                animate reach
                set bait = laid
                #. Said loudly, for the cat to hear.
                "I'll just put this vital, irreplaceable document down here."
                sound cat
                set cat_moved = true
                set bait = lain_on
                wait 1
                animate reach
                set bait = robbed
                do find_medal
                set bait = printed
                "And I don't need the treaty at all... There. She's off it, and she's left a paw print."
                animate reach
                set bait = away
        on use any:
            "Not important enough. She didn't even open an eye."

    # The words of this sign are painted, so its image has a variant for each language.
    object sign "hotel sign":
        on look:
            #. The name is also painted on the sign. “Neutral” as a country is in a war.
            "“Hotel Neutral”. The guidebook has no opinion of it."

    exit door "hotel" to lobby:
        on look:
            "Exactly halfway between the shores. They measure it every spring."

block blow_whistle:
    sound whistle
    animate quay/whistle blow

block opening:
    give dictionary to mira
    give drafts to mira
    join osman
    cutscene:
        fade out 0
        put mira at gangway
        camera to hotel_view
        music theme
        fade in 1.5
        camera to player
        #. The seal is the animal.
        osman "Middle Island. Mind the step. Mind the seal."
        walk mira to start
        face mira osman
        mira "Forty years of war, Osman, and tonight it ends. All I need is two signatures."
        #. Osman asks whether many people were hurt in the war.
        osman "Many hurt?"
        mira "A colonel once caught a cold."
        osman "The Duchess and the Admiral. Don't they speak the same language?"
        mira "Not to each other. That's why they need an interpreter."
        face mira right
        #. Shouted from the hotel's tower.
        admiral "I am {em}not{/em} coming down! That woman is an iceberg in a hat!"
        duchess "Interpreter! What did he say?"
        #. “In other words” is Mira's catchphrase and the title. Translate it the same way everywhere.
        mira "In other words, Your Grace: he admires your composure. And your hat."
        duchess "Tell him I have seen better sailors floating in my soup."
        mira "In other words, Admiral: she mentioned dinner!"
        face mira osman
        osman "That's not what they said."
        mira "That's why nobody's been hurt."
        mira "Now: find the treaty, bring him downstairs, and put her in a good mood."
        #. He means the Admiral.
        osman "Call on me any time. One of those sounds heavy."

block ending:
    cutscene:
        fade out 1.5
        put duchess in quay at farewell_east
        put admiral in quay at farewell_west
        put osman in quay at helm
        put pasha in quay at bollard
        go quay at start
        face admiral duchess
        face duchess admiral
        face mira right
        fade in 1.5
        #. From here on they speak directly to each other. This is the very mistake that began the war.
        admiral "Dinner tomorrow, my dear? On the other shore?"
        duchess "The other shore. I shall be there."
        face mira osman
        mira "Osman."
        #. So that the two cannot miss each other again.
        osman "I'll stop the boat in the middle."
        pasha "Squawk! To mark this historic night, I should like to say one word."
        osman "No."
        #. He is about to say the sailor's oath that Osman taught him. The whistle drowns it.
        pasha "Ladies and gentlemen: {em}you great steaming{/em}..."
        do blow_whistle
        animate seal clap
        duchess "Interpreter! What did the bird say?"
        walk mira to bow
        face mira down
        #. The last line of the game. Use the words that close a film or a fairy tale.
        mira "In other words, Your Grace: {em}The End{/em}."
        camera to hotel_view
    end
