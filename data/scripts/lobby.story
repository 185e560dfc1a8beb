# The hub. Pasha knows where everything is, and has one of the medals.

var word_wanted = false
var word_taught = false

room lobby "The Lobby":
    on enter:
        once:
            sound bell
            #. Pasha is a parrot. Use a parrot's cry in your language.
            pasha "Squawk! Welcome to the Hotel Neutral. We hope your stay is neither good nor bad."

    ambient:
        wait 20
        cycle:
            #. He mutters phrases that he has picked up from diplomats.
            pasha "Deeply concerned. Deeply concerned."
            #. After what people say to parrots: “Who's a pretty boy?”
            pasha "Who's a pretty ambassador?"

    label incidents "Days without an incident: 0"

    object pasha:
        on look:
            if player == mira:
                mira "He repeats what people say, for a living. A colleague."
            else:
                osman "A chicken with a career."
        on talk:
            #. Pasha is the concierge. The player is Mira or Osman.
            pasha "How may I fail to take sides, {player_gender, select, female {madam} other {sir}}?"
            dialog:
                "Where is the peace treaty?" if not safe_open:
                    pasha "In the safe. The manager keeps the code secret, on the kitchen fridge."
                "What's wrong with the Admiral?" once if not tower_open:
                    pasha "He sneezed on the quay and shed three medals. Now he's bolted himself in."
                    pasha "Nothing goes up there but dinner."
                "Have you always been a concierge?" once:
                    pasha "I was a royal messenger! One message, forty years ago, delivered word for word."
                    pasha "War broke out the next morning, so I was never thanked."
                "May I have that medal on your perch?" if not word_taught:
                    set word_wanted = true
                    #. A clue: the word must be a rude one.
                    pasha "For a word I've never heard. And I have heard everything {em}polite{/em}."
                "I have a new word for you." if word_wanted and not word_taught:
                    do offer_word
                "Goodbye.":
                    pasha "Goodbye! Goodbye! That is not an official position."
                    leave
        on use dictionary:
            #. He reviews the dictionary as if it were a novel.
            pasha "I have read it. Weak plot, but they explain every word."
        on use any:
            pasha "Staff may not accept gifts. Or refuse them. Please put it away."

    object medal "medal":
        on look:
            "“For Punctuality”. It was awarded two years late."
        on use:
            pasha "Lost property! Enquire at reception. I am reception."

    object safe "safe":
        on look:
            "The hotel safe. It wants three digits."
        on use:
            if safe_open:
                "Nothing left but the recipe for the soup. That should stay locked up."
            else:
                view keypad

    object line "the border":
        on look:
            "It runs through the lobby. The carpet needs two passports."
        on use:
            "This part is in use. There's some left over at the end."

    object coil "spare border":
        on look:
            #. That is why some of the border cord was left over.
            "Both countries turned out smaller than they claimed."
        on use:
            animate reach
            sound pickup
            hide coil
            take border
            "If anyone asks, it was a territorial adjustment."

    object portraits "portraits":
        on look:
            "The Duchess and the Admiral, hung back to back. Both are peeking."

    exit front "quay" to quay at door:
        on look:
            "The way out. Diplomats always like to know there is one."

    exit kitchen_door "kitchen" to kitchen:
        on look:
            "It smells of soup. Nobody can say we weren't warned."

    exit terrace_door "terrace" to terrace:
        on look:
            #. “She” is the Duchess, who chills the air.
            "There's a cold draught. She must be out there."

    exit stairs "tower door":
        on look:
            #. After a hotel's “Do not disturb”.
            "A card on the handle says “Do not invade”."
        on use:
            if tower_open:
                go tower
            else:
                sound clunk
                admiral "Go away! I am open to nothing but dinner!"
                "Bolted. So how does dinner get in?"

# Only Osman knows such a word, and he will not say it with Mira in the room.
block offer_word:
    if player == mira:
        sequence:
            group:
                #. Any very long, stiff word of officialese will do.
                mira "“Notwithstanding.”"
                pasha "I say that in my sleep."
            mira "Everything I know is polite. This calls for a sailor."
    elif mira in lobby:
        osman "It's from when I dropped the anchor on my foot. But not in front of Mira."
    else:
        osman "It's from when I dropped the anchor on my foot. Come closer."
        #. The sound of whispering, which goes on for a long time.
        osman "Psst psst psst... psst psst... psst psst psst psst."
        #. Osman has whispered a long and terrible oath, which we never hear.
        pasha "...With the {em}whole{/em} lighthouse?"
        osman "It was a big anchor."
        pasha "Take the medal. I need to be alone with this."
        set word_taught = true
        hide medal
        do find_medal
