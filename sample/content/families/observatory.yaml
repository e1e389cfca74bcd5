# An observatory's report on its observing season.
language: en
domain: science
typeface: sans
facts:
  source: carrow-observatory|ilmen-observatory|sable-observatory
  published: 2024-08-05|2025-07-21|2026-03-16
  accent: 283c78|55307a|1f4d5a
  org: Carrow Fell Observatory|Ilmen Plateau Observatory|Sable Peak Observatory
  place: Carrow Fell|Ilmen Plateau|Sable Peak
  scope: Heron; Lynx; Osprey; Marten|Ibex; Condor; Vixen; Plover|Falcon; Otter; Bison; Avocet
  survey: Lantern; Driftnet; Ember|Nightjar; Sieve; Beacon|Glimmer; Trawl; Vigil
  camera: Iris; Prism; Quill; Slate|Opal; Flint; Reed; Wren|Jade; Moth; Spindle; Tarn
documents:
  - name: $source-season-report
    title: Report on the Observing Season
    pages:
      - From the director:
          season: <This was the clearest season in a decade at $place.|Cloud made this a patient season at $place.|The season at $place began badly and ended well.> The domes were open on <214|163|188> nights, and visiting teams came from <eleven|eight|fourteen> institutions. Three long surveys took most of the time, and the rest went to students.
          surveys: The $survey1 survey, which follows variable stars, ran on the $scope1 telescope. The $survey2 survey used the $scope2 telescope to search for asteroids. The $scope3 telescope was given over to the $survey3 survey of exploding stars.
          nights:
            line: Figure 1. Clear hours by month
            rows: ["Oct; <148|96|71>", "Nov; <171|118|104>", "Dec; <202|131|166>", "Jan; <189|154|197>", "Feb; <160|122|181>", "Mar; <137|109|158>"]
          mirror_a: The mirror of the $scope1 telescope was recoated on <12 November|3 February|18 December>. The work kept it out of use for <nine|five|twelve> nights.
      - Telescopes and cameras:
          scopes:
            table: Table 1. The telescopes
            head: Telescope; Aperture; Camera; Control
            rows: ["$scope1; <120|90|150> cm; $camera1; robotic", "$scope2; <80|140|100> cm; $camera2; robotic", "$scope3; <200|180|220> cm; $camera3; manual", "$scope4; <50|60|40> cm; $camera4; manual"]
          mirror_b: The $scope2 mirror was recoated on <20 January|9 October|6 March>, at a cost of <six|eight|seven> nights. Its reflectivity rose by about a tenth.
          images: For several nights the images from the $scope4 telescope showed <stars drawn into short lines, all running east to west|a soft halo round every star, growing towards dawn|dark rings in the same places on every frame>. The students who were using it traced the trouble themselves.
          flood: The control room was flooded in the thaw. Meltwater pooled on the roof behind <a wall of ice|a fallen aerial|a drift of leaves>, which was the first of two causes. Two computers were ruined, but no data were lost.
          request: The $survey3 team's proposal for next season was scored <7.4|8.6|6.3> out of ten by the time committee.
      - Results:
          finds:
            bars: Figure 2. New objects reported, by survey
            rows: ["$survey1; <86|41|129>", "$survey2; <142|77|58>", "$survey3; <23|95|34>"]
          infrared: Only the <$scope2 and $scope3|$scope1 and $scope4|$scope2 and $scope4> telescopes can observe in the infrared. Demand for that work has doubled in three years, and the committee turned down half of the requests for it.
          mirror_c: Recoating of the $scope3 mirror took place on <4 October|15 December|22 January>. It is the heaviest of the four, and a crane had to be brought up the mountain road to lift it.
          roof: The pooled water reached the control room only because of <a torn membrane|a cracked skylight|an open vent> in the roof, the second cause of the flood. The roof has since been repaired.
          public: <Twelve|Nine|Fifteen> open evenings drew <1,900|1,150|2,400> visitors. The town below has agreed to shield its street lamps, and the sky is already measurably darker in that direction.
      - Notes for observers:
          bands: Time is awarded by the committee's score. A proposal that scores 8 or more is given <40|45|36> nights. One that scores at least 6 but under 8 is given <25|28|20> nights. Lower scores receive <10|12|8> nights, in the bright part of the month.
          cooling: The cameras are cooled in different ways. $camera1 is cooled by liquid nitrogen and must be filled each afternoon. $camera2 has a thermoelectric cooler. $camera3 relies on compressed helium, and $camera4 on a simple fan.
          defects:
            table: Table 2. What spoils an image
            head: Cause; Appearance; Behaviour
            rows: ["tracking error; stars drawn into lines; runs east to west", "dew; soft halo round stars; grows towards dawn", "dust; dark rings; same place on every frame", "poor focus; stars with hollow centres; follows temperature"]
          safety: Nobody works alone in a dome at night. Observers should carry a radio, and must close the shutters when the wind passes <60|55|70> km/h or when snow begins to fall.
questions:
  - geometry: forward-chain
    question: What cools the camera on the telescope that the <$survey1|$survey3|$survey2> survey uses?
    answer: <liquid nitrogen|compressed helium|a thermoelectric cooler>
    crucial: [surveys, scopes, cooling]
  - geometry: intersection
    question: Which telescope at $place is robotic and can also observe in the infrared?
    answer: <$scope2|$scope1|$scope2>
    crucial: [scopes, infrared]
  - geometry: comparison
    question: Which telescope lost more nights to recoating, $scope1 or $scope2?
    answer: <$scope1|$scope2|$scope1>
    crucial: [mirror_a, mirror_b]
  - geometry: temporal
    question: In the October to March season at $place, which telescope had its mirror recoated <first|first|last>?
    answer: <$scope3|$scope2|$scope2>
    crucial: [mirror_a, mirror_b, mirror_c]
  - geometry: causal
    question: Which two things caused the flood in the control room at $place?
    answer: <a wall of ice and a torn membrane|a fallen aerial and a cracked skylight|a drift of leaves and an open vent>
    crucial: [flood, roof]
  - geometry: abductive
    question: Which cause best explains the spoiled images from the $scope4 telescope?
    answer: <tracking error|dew|dust>
    crucial: [images, defects]
  - geometry: counterfactual
    question: How many nights would the $survey3 proposal be given if its score had been one point <higher|lower|lower>?
    answer: <40|28|8> nights
    crucial: [request, bands]
  - geometry: counterfactual
    question: If the $survey2 survey had run on the telescope of the $survey3 survey, which camera would it have used?
    answer: $camera3
    crucial: [surveys, scopes]
claims:
  - claim: $place had <214|163|288> nights with its domes open.
    label: <S|S|R>
    evidence: [season~domes]
  - claim: The $survey2 survey was made with a telescope of <80|90|100> cm aperture.
    label: <S|R|S>
    evidence: [surveys~$survey2, scopes~$scope2]
  - claim: Infrared observing is possible with $scope3.
    label: <S|R|R>
    evidence: [infrared~Only]
  - claim: The flood at $place <destroyed a month of data|ruined two computers|ruined two computers>.
    label: <R|S|S>
    evidence: [flood~computers]
  - claim: <An asteroid that $survey2 found will pass close to Earth.|The crane hired for the $scope3 mirror arrived late.|Most visitors to the open evenings at $place were children.>
    label: N
    evidence: [<surveys~asteroids|mirror_c~crane|public~evenings>]
  - claim: $survey1 turned up <68|41|129> objects that were new to science.
    label: <R|S|S>
    evidence: [finds~$survey1]
  - claim: <Liquid nitrogen|Liquid nitrogen|A fan> keeps the $camera1 camera cool.
    label: <S|S|R>
    evidence: [cooling~$camera1]
  - claim: <The $camera2 camera is the newest at $place.|$place lets its night observers work alone.|$survey3 got a score of 6.3 when it applied for more nights.>
    label: <N|R|S>
    evidence: [<cooling~$camera2|safety~alone|request~scored>]
general_knowledge:
  - - geometry: intersection
      question: Which planet is both rocky and farther from the Sun than the Earth?
      answer: Mars
      clues:
        - The rocky planets are Mercury, Venus, Earth and Mars. Visitors are shown whichever is up.
        - Mars, Jupiter, Saturn, Uranus and Neptune are farther from the Sun than the Earth is.
      claim: One rocky planet orbits beyond Earth.
      label: S
    - geometry: temporal
      question: Which planet was discovered first, Neptune or Uranus?
      answer: Uranus
      clues:
        - Neptune was discovered in 1846. Students time its motion as a first exercise.
        - Uranus was discovered in 1781. On a dark night it can just be seen from the terrace.
      claim: Astronomers discovered Neptune earlier than Uranus.
      label: R
  - - geometry: abductive
      question: On a clear night the full Moon, high in the sky, dims and turns coppery red for an hour. Which event explains this?
      answer: a lunar eclipse
      clues:
        - The full Moon dims and turns coppery red when it is lit only by light bent through the Earth's air.
        - In a lunar eclipse the Earth's shadow covers the Moon, and only light bent through the air reaches it.
      claim: The Moon can turn red during a lunar eclipse.
      label: S
    - geometry: forward-chain
      question: In which constellation is the brightest star of the night sky?
      answer: Canis Major
      clues:
        - Sirius is the brightest star in the night sky. It is far too bright for the survey cameras.
        - Sirius lies in the constellation Canis Major, and Rigel lies in Orion. Both are used to check pointing.
      claim: Orion holds our brightest night-time star.
      label: R
  - - geometry: comparison
      question: Which planet has the larger diameter, Saturn or Jupiter?
      answer: Jupiter
      clues:
        - Saturn has a diameter of about 120,000 km. It is the favourite sight at open evenings.
        - Jupiter has a diameter of about 143,000 km. Its four large moons show in the smallest telescope.
      claim: Jupiter is wider than Saturn.
      label: S
    - geometry: causal
      question: Which two features of the Earth together cause the seasons?
      answer: its tilt and its orbit
      clues:
        - The tilt of the Earth's axis is one cause of the seasons. It gives us our long winter nights.
        - The Earth's orbit completes the cause of the seasons, by turning each hemisphere towards the Sun in turn.
      claim: Seasons on Earth have nothing to do with its tilted axis.
      label: R
