// Helpers for the page's elements. The game's text only ever goes into text nodes and values.
"use strict";
