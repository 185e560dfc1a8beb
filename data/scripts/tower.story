# The Admiral comes down once he has both his medals and his salute, in either order.

var decorated = false
var saluted = false
var unbolted = false   # only chooses the picture of the door

room tower "The Tower":
    ambient:
        wait 18
        if admiral in tower:
            face admiral telescope
            random:
                #. He is gazing at the Duchess's window across the water.
                admiral "The enemy has new geraniums."
                #. He sighs fondly.
                admiral "Ah, the enemy..."

    object admiral:
        on talk:
            admiral "Report! Loudly!"
            dialog:
                "What are your terms, again?":
                    do state_terms
                "Where did you lose your medals?" if medals_found < 3:
                    admiral "One was lost at sea. One is held by a cat. And one has defected to a parrot."
                "Tell me about your greatest battle." once:
                    admiral "The Battle of Tuesday. We sailed at dawn, and I was ill at five past."
                    #. A kindness: it is what one gives the seasick. Use your own remedy.
                    admiral "The enemy sent over some dry toast. I have never forgiven it."
                "Why do you hate the Duchess?" once:
                    #. Use the same words for “the other shore” as on the signpost.
                    admiral "Forty years ago I sent her a parrot. “Meet me on the other shore,” it said."
                    admiral "I crossed the sea for her. Twenty minutes! I waited until midnight, with a rose."
                    admiral "She never came. Naturally, I mobilised."
                #. Taking leave of the Admiral.
                "Permission to withdraw?":
                    #. His navy's way of never saying “retreat”.
                    admiral "We say “advance homewards”."
                    leave
        on use medals:
            if medals_found < 3:
                #. The number is 1 or 2.
                admiral "Only {medals_found, plural, one {# medal} other {# medals}}? I lost three! I should lean to one side!"
            else:
                animate reach
                sound medal
                drop medals
                set decorated = true
                admiral "Honesty! Punctuality! And my favourite, the Grand Cross for Modesty!"
                do state_terms
        on use tea:
            admiral "That smells like mine. But it can't be. I put a label on the tin."
        on use treaty:
            admiral "Sign it up here? Where she can't see me being noble?"
        on use logbook:
            do too_early

    object telescope "telescope":
        on look:
            "Rusted in one position. It hasn't moved for forty years."
        on use:
            "It points at one window of the Duchess's palace. The only one without curtains."
            if admiral in tower:
                admiral "A military target!"

    object bath "bathtub":
        on look:
            #. Toy boats in a bathtub.
            "The fleet."
        on use:
            "I'm not cleared for naval exercises."

    object rose "dried rose":
        on look:
            "Forty years old, and dusted this morning. The label says “Ammunition”."

    object hatch "dinner lift":
        on look:
            "Small, dark and smelling of onions. Still better than most official travel."
        on use:
            "The stairs are open now, and they have less gravy."

    exit door "lobby" to lobby at stairs:
        on look:
            "Back to the lobby, and both countries."

block meet_admiral:
    face admiral mira
    #. Mira has just climbed out of the dinner lift.
    admiral "I ordered the fish."
    mira "The fish sends its regrets, Admiral. I'm the interpreter."
    walk mira to bolt
    face mira left
    animate mira reach
    sound clunk
    set unbolted = true
    mira "I'll just unbolt this door. Now, what would it take to bring you downstairs?"
    face mira admiral
    do state_terms
    mira "There isn't a gun on the island."
    #. A clue: any loud noise will do, if Mira is beside him to interpret it.
    admiral "Then something loud. I'm rather deaf. I rely on my interpreter for the details."

block state_terms:
    if not decorated:
        admiral "My three lost medals! I cannot face her with only fifty-eight. I'd feel naked."
    if not saluted:
        admiral "I do not move without a salute of twenty-one guns!"
    if decorated and saluted:
        cutscene:
            admiral "Blast. I have run out of conditions."
            admiral "To the terrace! If I faint, say it's a manoeuvre."
            walk admiral to doorway
            put admiral in terrace at west_end

# Run from the quay. `play as` cuts to Mira, who is here.
block salute:
    play as mira
    admiral "Great heavens! What was that?"
    mira "In other words, Admiral: twenty-one guns."
    #. “Toot” is the sound of a small steamboat's whistle.
    admiral "I heard only one. And it went “toot”."
    mira "They all fired at exactly the same moment."
    admiral "What discipline!"
    set saluted = true
    do state_terms
