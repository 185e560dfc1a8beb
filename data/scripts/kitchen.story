# Tea, a magnet, the manager's note and the only way into the tower.

var samovar_lit = false
var tin_read = false
var tower_open = false

room kitchen "The Kitchen":
    ambient:
        wait 11
        sound bubble

    #. A notice on the dinner lift.
    label load "Maximum load: one large dinner"

    # Needs both players here: Mira to ride, and Osman to wind.
    #. A dumbwaiter: a small hand-wound lift that carries meals upstairs.
    object lift "dinner lift":
        on look:
            "It goes up to the Admiral's tower. There's room for a roast, or a small diplomat."
        on use:
            if tower_open:
                "The stairs are open now, and they have less gravy."
            elif player == osman:
                #. He weighs as much as three large dinners.
                osman "I'm three dinners at least. Mira would fit."
            elif osman in kitchen:
                do ride_lift
            else:
                mira "I'd fit. But I need somebody strong in here to turn the crank."
        on use any:
            "He'd only eat it."

    object crank "crank":
        on look:
            "It winds the dinner lift. Built for a cook with a grudge."
        on use:
            if player == mira:
                mira "It won't move. I've dealt with ministers like this."
            else:
                sound crank
                together:
                    animate osman reach
                    animate crank turn
                osman "Easy. It just needs a passenger to climb in first."

    object samovar "samovar":
        on look:
            if samovar_lit:
                "It's humming. Draft nineteen burns especially well."
            else:
                "Water, tea leaves, matches. Everything but something dry to burn."
        on use:
            if samovar_lit:
                "One glass is enough. More would look like a bribe."
            else:
                "Stone cold. It needs fuel."
        on use drafts:
            animate reach
            sound fire
            drop drafts
            set samovar_lit = true
            #. One sentence with the next line. The drafts burn in the pause.
            "Forty years of diplomacy..."
            wait 1
            take tea
            "...make exactly one glass of tea."
        on use dictionary:
            "We don't burn books. Paperwork, gladly."
        on use logbook:
            "We don't burn books. Paperwork, gladly."
        on use treaty:
            "Not this one. It hasn't failed yet."

    object tin "tea tin":
        on look:
            set tin_read = true
            "The only tea in the house. “The Admiral's own. Hands off. I count the leaves.”"
        on use:
            set tin_read = true
            "It's the Admiral's, and he counts the leaves. Half of them are already in the samovar."

    object soup "soup":
        on look:
            "The soup of the day. Nobody remembers which day."
        on use:
            "It has hold of the ladle, and I'm not going to fight it."
        on talk:
            sound bubble
            "It's very close to answering."
        on use any:
            "I might want it back."

    object paper "note on the fridge":
        on look:
            view note
        on use:
            view note

    object fridge_magnet "magnet":
        on look:
            #. The magnet does no work, like a manager.
            "It's not holding anything up. It must be management."
        on use:
            animate reach
            sound pickup
            hide fridge_magnet
            take magnet

    exit door "lobby" to lobby at kitchen_door:
        on look:
            "Back to the lobby, and both countries."

block ride_lift:
    cutscene:
        walk osman to winch
        face osman right
        face mira osman
        #. Served as a dish is.
        mira "Osman, I am about to be served."
        osman "Want some parsley?"
        fade out
        sound crank
        animate crank turn
        set tower_open = true
        go tower at hatch
        fade in
        do meet_admiral
