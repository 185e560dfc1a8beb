// Screenshots, each drawn when its row comes near the view.
"use strict";
