# The Duchess, the summit and the last puzzle.

var tea_offered = false
var tea_served = false
var deadlock = false
var signing: blank | by_him | by_both | sealed = blank   # only chooses the picture of the treaty

room terrace "The Terrace":
    on enter:
        once:
            duchess "If you are not tea, you are in the way."

    ambient:
        wait 22
        if not tea_served:
            duchess "I am not waiting. I am being kept waiting. It is far more tiring."
        elif admiral in terrace:
            duchess "Somebody is breathing in a naval manner."

    object duchess:
        on talk:
            if deadlock:
                duchess "He never came. Show me written proof that he did, and I shall sign anything."
            else:
                duchess "You may speak. I may listen."
                dialog:
                    "What would put you in the mood for peace?" if not tea_served:
                        #. A clue: she likes tea that was taken from someone.
                        duchess "Tea. I have not had a really good glass since I last confiscated one."
                    "That is a remarkable hat." once:
                        #. Her hat is that large.
                        duchess "It is a province. It has its own postman."
                    "Do you really not understand the Admiral?" once:
                        #. She gives away that she understands him perfectly.
                        duchess "Not one word. And his grammar is appalling."
                    "Why do you hate the Admiral?" once if tea_served:
                        #. Use the same words for “the other shore” as on the signpost.
                        duchess "“Meet me on the other shore,” he said. So I crossed to his. In new shoes."
                        duchess "He never came. I was not upset. I merely bought a navy."
                    "Good evening, Your Grace.":
                        duchess "That remains to be seen."
                        leave
        on use tea:
            do offer_tea
        on use drafts:
            duchess "I have rejected those already. Burn them."
        on use treaty:
            do try_summit
        on use logbook:
            do show_logbook

    # Hidden, so that he starts in the tower. These handlers apply once he has been put here.
    object admiral hidden:
        on talk:
            if deadlock:
                #. He was seasick.
                admiral "I was there! Ask the ferry! I left a good deal of myself on it!"
            else:
                admiral "Put the treaty on the table, quickly. My courage is running out."
        on use treaty:
            do try_summit
        on use logbook:
            do show_logbook

    object table "conference table":
        on look:
            "It took eleven years to agree on its shape. Nobody checked the legs."
        on use treaty:
            do try_summit
        on use tea:
            do offer_tea
        on use dictionary:
            do swap_books
        on use logbook:
            do show_logbook

    object book "book under the table leg":
        on look:
            "The old ferry logbook. It's all that keeps the negotiations level."
        on use:
            duchess "Leave it! If this table tilts towards him, it is war. More war."
            "It needs replacing with something just as thick."
        on use dictionary:
            do swap_books
        on use drafts:
            "Far too thick. The table would be on a hill."
        on use treaty:
            "Too thin. It's a very fragile peace."

    object prop "dictionary" hidden:
        on look:
            #. Choose a letter or character that begins few words in your language.
            "The most use anyone has ever had from the letter Q."

    object glass "glass of tea" hidden:
        on look:
            "Empty. No prisoners were taken."

    object papers "peace treaty" hidden:
        on look:
            "One paw print, and no signatures."

    # The same English word as the animal on the quay. `@context` gives each its own translation.
    #. The stamp that makes a treaty official.
    object stamp "seal" @stamp:
        on look:
            "The Great Seal of Peace. So far it has only cracked walnuts."

    object shores "the two shores":
        on look:
            "On the left, the enemy. On the right, the enemy. Lovely at this time of day."

    exit door "lobby" to lobby at terrace_door:
        on look:
            "Back to the lobby, and both countries."

block offer_tea:
    set tea_offered = true
    duchess "One moment. Whose tea is this?"
    dialog:
        #. An answer to “Whose tea is this?”
        "The hotel's.":
            duchess "Then nobody will miss it, and it will taste of nothing. Are you quite sure?"
            "I could check the tin in the kitchen."
            leave
        "Your own country's finest.":
            duchess "We grow that for export. I know what goes into it."
        "It's stolen from the Admiral." if tin_read:
            duchess "Will he miss it?"
            "He counts the leaves."
            animate reach
            drop tea
            show glass
            set tea_served = true
            duchess "{em}Exquisite.{/em} I feel almost capable of mercy."
            leave

block swap_books:
    animate reach
    sound clunk
    drop dictionary
    hide book
    show prop
    take logbook
    "Out with the logbook, in with the dictionary. The balance of power is preserved."
    view log_page

block try_summit:
    if not tea_served:
        duchess "I do not end wars before tea."
    elif not admiral in terrace:
        duchess "I can hardly ignore the Admiral if he is not here. Fetch him."
    elif not mira in terrace:
        osman "Not without Mira here. They might understand each other."
    else:
        do summit

# Either choice in these dialogs will do. They are there for the pleasure of interpreting.
block summit:
    drop treaty
    show papers
    play as mira
    if osman in terrace:
        walk osman to aside
        face osman left
    walk mira to between
    face mira duchess
    face admiral duchess
    face duchess admiral
    music summit
    duchess "Interpreter, ask him what became of his hair."
    face mira admiral
    dialog:
        #. He is bald.
        "In other words: you look very streamlined, Admiral.":
            admiral "It is a naval design."
            leave
        "In other words: she remembers every hair of your head.":
            #. He remembers every hair too, and misses them.
            admiral "So do I."
            leave
    admiral "Tell her she has the warmth of a wet anchor."
    face mira duchess
    dialog:
        "In other words: he would be adrift without you.":
            duchess "He is adrift on dry land."
            leave
        "In other words: may he fetch you a shawl?":
            duchess "It sounded ruder in the original."
            leave
    duchess "Enough. I shall sign when he admits that, on that night, {em}he never came{/em}."
    admiral "I? I crossed on the ferry! It was {em}she{/em} who never came!"
    mira "In other words... oh dear. I need to know who really took the ferry that night."
    set deadlock = true

block too_early:
    "Better to save this until they're both at the table, and properly stuck."

block show_logbook:
    if deadlock:
        do reconcile
        do ending
    else:
        do too_early

block reconcile:
    cutscene:
        fade out
        play as mira
        put mira in terrace at between
        put osman in terrace at aside
        face mira right
        face osman left
        music off
        fade in
        osman "Father's log. You both crossed. You each waited on the other's shore."
        #. Off screen, from the lobby. He carried the message forty years ago and is still proud of it.
        pasha "Word for word!"
        admiral "The lady in the fog... on the gangway..."
        duchess "Somebody trod on my new shoes."
        face mira admiral
        admiral "Interpreter. Tell her that I have watched her window every night for forty years."
        admiral "Tell her it was not for military reasons."
        face mira duchess
    dialog:
        "In other words: he proposes closer regional cooperation." once:
            duchess "Oh. Is that all?"
            #. A gentle reproach.
            osman "Mira."
        "In other words: he is reviewing his intelligence budget." once:
            #. What he meant to say felt more important than that.
            admiral "Is that what I said? It felt bigger."
        #. The turning point: for once she will not rephrase. Echo her catchphrase.
        "There are no other words, Your Grace.":
            leave
    cutscene:
        walk mira to step_back
        face mira right
        music finale
        duchess "No. I understood him perfectly."
        #. Her first words directly to him in forty years. Bartolo is the Admiral's first name.
        #. She knew that he was watching her window, and wanted him to.
        duchess "You old fool, Bartolo. Why do you suppose I never bought curtains?"
        together:
            walk admiral to sign_west
            walk duchess to sign_east
        face admiral duchess
        face duchess admiral
        wait 0.4
        set signing = by_him
        wait 0.8
        set signing = by_both
        wait 0.8
        sound clunk
        set signing = sealed
        wait 1
        mira "Signed and sealed. I'm out of work, and I've never been so happy."
        osman "And what do you think of them? In your own words."
        #. The first rude thing she has ever said. She enjoys it.
        mira "I think they're a pair of idiots."
        wait 1
        #. She asks Osman what it is like to speak one's mind.
        mira "Oh, that's {em}lovely{/em}. Is it always like that?"
