id: org.example.fallback
title: "Le Four"
start: { room: fournil, player: anne }
