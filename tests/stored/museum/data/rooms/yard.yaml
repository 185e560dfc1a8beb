music: off
spots: { start: [60, 150], bench: [200, 155] }
