# The characters, the items and the replies that every room shares.
# A variable is declared in the file of the room that sets it.
#
# A line with no speaker is said by whoever is being played, so it has to suit both Mira and Osman.

var medals_found: 0..3 = 0

# The two players. Using an item on the other one hands it over.

character mira "Mira":
    gender female
    on look:
        osman "Mira. Eleven languages, and she's never been rude in one. It can't be healthy."
    on talk:
        dialog:
            #. Osman asks Mira.
            "Do you ever say what you think?" once:
                mira "Once, at school. I'm still drafting the clarification."
            #. Osman asks Mira about the Duchess and the Admiral.
            "Why do you put up with those two?" once:
                mira "Forty years, and neither has missed a single meeting. Doesn't that strike you?"
                osman "They get lunch."
            #. Osman asks Mira.
            "What do I do?":
                mira "Lift what's heavy, and go where I'm not. Between us we can be in two places."
            #. Ends a talk between Mira and Osman. Either may say it.
            "Back to work.":
                leave
    on receive:
        animate reach
        #. She accepts an object from Osman.
        mira "Received with thanks."

character osman "Osman":
    gender male
    on look:
        mira "Osman, the ferryman. He says exactly what he means. I find it exotic."
    on talk:
        dialog:
            #. Mira asks Osman, as in the next two options.
            "How did this war begin?" once:
                osman "Ask Father's logbook. He wrote down everyone he ever carried."
                osman "He lent it to the hotel. They wanted something thick."
            "Would you carry something for me?" once:
                osman "Just hand it over. Anything up to a piano."
            "Which side are you on?" once:
                #. He takes the political question literally: his ferry crosses every half hour.
                osman "It changes every half hour."
            "Back to work.":
                leave
    on receive:
        animate reach
        #. He accepts an object from Mira.
        osman "Got it."

# The others. What they say depends on the room, so most of their handlers are there.

character duchess "The Duchess":
    gender female
    on look:
        #. She is so cold that she works as a fridge.
        "The Duchess of the East Shore. Milk keeps longer near her."
    on use any:
        duchess "Is it a surrender? Then take it away."

character admiral "The Admiral":
    gender male
    on look:
        "The Admiral of the West Shore. Undefeated, and seasick in the bath."
    on use any:
        admiral "Can it be pinned to me? Then I fail to see its purpose."

#. A parrot. His name is an old title for a high official.
character pasha "Pasha":
    gender male

# Items

item dictionary "dictionary":
    on look:
        #. “Thick” is a clue: it will replace another thick book.
        "Nine hundred pages. Thick, solid and perfectly neutral."

#. Earlier versions of the peace treaty: a huge bundle of paper.
item drafts "rejected drafts":
    on look:
        #. A clue that it will burn. If your word for “dry” also means “dull”, so much the better.
        "Forty years of failed treaties. The driest paper in the world."

#. A coil of the red cord that marks the frontier between the two countries.
item border "spare border":
    on look:
        "Six metres of international frontier. Or string, if you're not political."
    on use magnet:
        drop border
        drop magnet
        take tackle
        sound pickup
        "There. The first time a border has brought two things together."

item magnet "magnet":
    on look:
        #. The magnet sticks to things, and so does the hotel's dreadful soup.
        "A souvenir of the hotel. It clings, like the soup."

item tackle "magnet on a string":
    on look:
        "For catching very small submarines."

item tea "glass of tea":
    on look:
        "Hot, strong and the first good thing to come out of the peace process."
    on use:
        "It's for the Duchess. One sip, and there would be a second war."

item treaty "peace treaty":
    on look:
        #. The whole treaty says “stop the war”; the rest is lawyers defining one small word of that.
        "“Article One: Stop it.” The other articles define “it”."
    on use:
        "I could forge both signatures, but his has a drawing of a battleship in it."

item logbook "ferry logbook":
    on look:
        view log_page
    on use:
        view log_page

# One item stands for all the medals found so far, and its name counts them.
item medals "{medals_found, plural, one {# medal} other {# medals}}":
    on look:
        "The Admiral's. It says on the back that he also awarded them."
    on use:
        #. Medals are given for doing nothing.
        "I haven't done little enough to deserve one."

block find_medal:
    set medals_found += 1
    take medals
    sound medal
    #. A running count of the Admiral's lost medals: 1, 2 or 3.
    "That makes {medals_found, plural, one {# medal} other {# medals}}."

# The replies when an item is used on something that has no handler for it.

default use any:
    if player == mira:
        cycle:
            mira "The two parties have no common ground."
            #. “In other words” is Mira's catchphrase and the title. Translate it the same way everywhere.
            mira "A bold and interesting proposal. In other words, no."
    else:
        cycle:
            osman "It would fit if I hit it. Better not."
            osman "No."
