// The translator's edit of one line, and what it means in a kit that may be newer than it is.
"use strict";
