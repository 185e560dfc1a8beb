# Nudges, which suit either player. All those that hold are offered, in this order.

hint "The treaty must be in the hotel safe. The concierge will know where the code is." if not safe_open and not note_read
hint "Each sentence of the note on the fridge is a little sum. Three sums, three digits." if not safe_open and note_read
hint "The samovar needs something dry to burn. Mira has been carrying plenty." if not samovar_lit
hint "The Duchess cares whose tea it is. The tin in the kitchen might say." if tea_offered and not tea_served and not tin_read
hint "The Duchess would enjoy her tea more if she knew who was going without." if samovar_lit and tin_read and not tea_served
hint "Only dinner goes up to the tower. One of us fits, and the other can turn a crank." if not tower_open
hint "That medal in the harbour may not be real gold. A magnet would tell, on a long string." if shown glint
hint "The cat would leave her medal to lie on something more important. A treaty, say." if safe_open and not cat_moved
hint "The parrot has a medal. He might trade it." if tower_open and not word_wanted
hint "A sailor knows words that the parrot doesn't. But he won't say them with Mira there." if word_wanted and not word_taught
hint "That's all three medals. The Admiral must be feeling the cold without them." if medals_found == 3 and tower_open and not decorated
hint "The ferry's whistle could pass for guns, if Mira were in the tower to interpret it." if tower_open and not saluted
hint "They're both on the terrace. All that's missing is the treaty on the table, and Mira." if tea_served and decorated and saluted and not deadlock
hint "The ferry's logbook is under the table leg. Mira brought a book just as thick." if deadlock and shown book
hint "They both crossed that night. It's time they saw the logbook." if deadlock and not shown book
