// The dialog in which the translator chooses between the texts here and those in a saved file.
"use strict";
