id: org.dragoman.demo
title: "The Last Ferry"
size: [1280, 720]
start: { room: quay, player: mira }

characters:
  mira: { image: images/mira.png, color: "#ffe9a8" }
  osman: { image: images/osman.png, color: "#b8e2ff" }
  pasha: { image: images/pasha.png, color: "#b9f5b0" }

items:
  simit: { image: images/simit.png }
  ticket: { image: images/ticket.png }
