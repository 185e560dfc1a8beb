# The game that tests/all/golden.rs draws. The test adds its images and its Japanese font.
id: org.example.golden
title: "The Night Ferry"
size: [960, 540]
start: { room: quay, player: ada }
title_screen: { background: images/quay.png }

characters:
  ada: { image: images/ada.png, color: "#ffe3a3" }
  bo: { image: images/bo.png, color: "#b8e2ff" }

items:
  ticket: { image: images/ticket.png }
  key: { image: images/key.png }
