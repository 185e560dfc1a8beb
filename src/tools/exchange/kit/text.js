// Compares and searches texts.
"use strict";
