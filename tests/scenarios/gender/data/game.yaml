id: org.example.gender
title: "The Keys"
start: { room: hall, player: ada }
