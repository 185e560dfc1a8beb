// One line's row: its texts, its field and its buttons.
"use strict";
