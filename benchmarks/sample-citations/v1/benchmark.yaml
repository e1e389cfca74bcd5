format: 1
title: Sample citations on a mock web
description: >-
  The URL checks were recorded from loopback servers that play fictional sites and their archive, and say nothing of
  the real web. The entries are small baseline programs.
task: citations
cluster: source
