# What really happened on the night before the war.

closeup log_page "The Logbook":
    on enter:
        once:
            "The night before the war. It falls open at the page."

    #. The four entries of a ferryman's log, in clipped style. The lady is the Duchess; the lieutenant, the Admiral.
    label west "7.00, going west. One young lady, with hat. Thick fog."
    label gangway "7.25. Lady gets off, lieutenant gets on. They collide. Both apologise."
    label east "7.30, going east. One lieutenant, with rose. Seasick."
    #. They had both been crying.
    label midnight "After midnight. Took each one home. Both said it was only the fog in their eyes."
