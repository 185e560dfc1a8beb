id: org.example.nested-dialogs
title: "The Toll"
start: { room: gate, player: ada }
