# Tests the fallback chains of a game written in French, for its own lines and for the engine's replies.

character anne "Anne"

room fournil "Fournil":
    object four "four":
        on look:
            "Bonjour."
            "C'est l'heure du dîner."
            "Le pain est chaud."
            "Il reste de la farine."

    object porte "porte":
        on use:
            end
