// The file that Download saves, `dragoman import` reads and "Open saved work" brings back.
"use strict";
