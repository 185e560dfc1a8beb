// Keeps edits in the browser's storage, which other tabs share and which may be full or off.
"use strict";
