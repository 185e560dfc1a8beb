id: org.example.flashback
title: "The Attic"
start: { room: attic, player: ada }
