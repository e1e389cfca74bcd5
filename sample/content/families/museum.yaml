# A museum's conservation survey, with its handbook for loans.
language: en
domain: heritage
typeface: serif
facts:
  source: corvane-museum|lyddon-museum|saltreach-museum
  published: 2023-11-06|2024-12-02|2025-10-20
  accent: 6d3b6b|8a5a1c|24575c
  org: Corvane Town Museum|Lyddon Museum of Trades|Saltreach Maritime Collection
  town: Corvane|Lyddon|Saltreach
  thing: Guild Banner; Harvest Map; Tollhouse Clock; Wedding Chest|Weavers' Quilt; Canal Survey; Foundry Bell; Apothecary Cabinet|Regatta Flag; Estuary Chart; Harbour Lantern; Pilot's Desk
  room: Long Gallery; Print Room; Tower Room; Undercroft|Loom Hall; Map Room; Engine Shed; Old Dispensary|Sail Loft; Chart Room; Lamp Room; Custom House
  studio: Whitlow; Garrick Lane; Ember|Thimble; Northlight; Anvil Yard|Halyard; Quayside; Brightwork
documents:
  - name: $source-conservation-survey
    title: Conservation Survey of the Collection
    pages:
      - Scope:
          scope: <The trustees asked for|Every five years the museum commissions|The museum's insurer requested> a survey of all objects on display. The conservator examined <412|655|538> objects over the summer and found most of them stable. This report concentrates on the four that visitors most often come to see.
          places: The $thing1 hangs in the $room1. The $thing2 is shown in the $room2, in a sloping case. The $room3 houses the $thing3, and the $thing4 stands in the $room4.
          state:
            bars: Figure 1. Objects needing treatment, by material
            rows: ["Textile; <31|44|18>", "Paper; <46|27|39>", "Metal; <12|35|52>", "Wood; <24|16|21>"]
          gift_a: The $thing1 came to the museum in <1924|1961|1948> as a gift. Its treatment this year took <140|85|210> hours, most of them spent stitching weak areas to a new backing.
      - The rooms:
          rooms:
            table: Table 1. Conditions measured in the rooms
            head: Room; Light; Humidity; Floor
            rows: ["$room1; <80|45|120> lux; <52|48|55> per cent; first", "$room2; <50|70|40> lux; <47|54|50> per cent; first", "$room3; <220|180|260> lux; <44|58|46> per cent; second", "$room4; <110|150|90> lux; <71|68|74> per cent; ground"]
          damage: The lid of a case in the $room4 warped and split during the winter. The damage began with <a leaking gutter|a burst pipe|a blocked drain>, which soaked the wall behind it for several weeks.
          gift_b: The $thing2 was bought at auction in <1951|1938|1972>. Cleaning it and mending its folds took <95|130|160> hours. It and the <$thing4|$thing3|$thing1> are the only two of the four that have been fully photographed.
          traces: Beneath the $thing4 the conservator found <fine gritty dust and round holes|silken tubes and bare patches in the lining|grazed labels and tiny black specks>. The object was wrapped and moved to the quarantine room on the same day.
      - Treatment and plans:
          studios: Work that the museum cannot do itself is sent out. The $studio1 studio treated the $thing1. The $thing2 went to the $studio2 studio. The $studio3 studio will take the $thing3 next spring.
          gift_c: The $thing3 was bequeathed in <1937|1983|1919>. It is in sound condition, and is valued for insurance at <42,000|18,000|65,000> crowns.
          drying: The wet wall alone would not have split the lid in the $room4. The wood was then dried far too quickly by <a fan heater|a floodlight|a radiator> left on beside it over a holiday.
          visits:
            line: Figure 2. Visitors over the last five years, thousands
            rows: ["Year 1; <21|34|46>", "Year 2; <24|31|49>", "Year 3; <23|36|55>", "Year 4; <29|40|53>", "Year 5; <33|43|61>"]
  - name: $source-loans-handbook
    title: Handbook for Loans and Collection Care
    pages:
      - Borrowing from us:
          welcome: $org lends to other museums, libraries and schools so that more people can see its collection. Requests should reach the registrar at least <six|nine|four> months before an exhibition opens. The borrower meets the cost of packing, transport and insurance.
          lendable: Of the four best-known objects, only the <$thing3 and the $thing4|$thing1 and the $thing2|$thing1 and the $thing3> are available for loan. The other two are tied to the building by the terms on which the museum holds them.
          approval: Who approves a loan depends on the insured value of the object. Up to 25,000 crowns the registrar decides. Above that and up to 75,000 crowns the director decides. Any higher value goes to the trustees.
          loans:
            columns: Figure 1. Objects lent last year, by kind of borrower
            rows: ["Museums; <14|22|17>", "Libraries; <6|4|9>", "Schools; <19|11|26>", "Archives; <3|7|5>"]
      - Pests:
          traps: Sticky traps are set along the walls of every room and are read monthly. Anything that comes into the building, including a returning loan, spends two weeks in quarantine before it goes near the collection.
          pests:
            table: Table 1. Pests and their traces
            head: Pest; Debris; Damage
            rows: ["furniture beetle; fine gritty dust; round holes", "clothes moth; silken tubes; bare patches", "silverfish; tiny black specks; grazed paper and labels", "carpet beetle; cast hairy skins; ragged holes"]
          freezing: Infested objects are sealed in plastic and frozen for <seven|ten|five> days. Painted and inlaid pieces may crack in the cold, so they are kept in a tent without oxygen instead. The conservator chooses the method.
          food: Food and drink are confined to the entrance hall. Flowers are not brought into the galleries, even for receptions.
      - Approved studios:
          choosing: The museum uses only the studios listed below. Each is inspected every three years, and must send a written record with photographs of all that it does to an object.
          addresses:
            table: Table 2. Studios approved for outside work
            head: Studio; Town; Speciality
            rows: ["$studio1; <Averley|Dunholt|Perrin Bay>; textiles", "$studio2; <Brindlow|Caskmoor|Ilverton>; paper", "$studio3; <Norhaven|Elsworthy|Tarbeck>; metalwork"]
          packing: Objects travel in lined crates with a courier from the museum. A crate rests unopened for a day on arrival, so that its contents can adjust to the room. The courier and the borrower then check the object together and both sign the record.
questions:
  - geometry: forward-chain
    question: In which town is the studio that treated the <$thing1|$thing2|$thing1>?
    answer: <Averley|Caskmoor|Perrin Bay>
    crucial: [studios, addresses]
  - geometry: intersection
    question: Which object at $town has been fully photographed and is also available for loan?
    answer: the <$thing4|$thing2|$thing1>
    crucial: [gift_b, lendable]
  - geometry: comparison
    question: Which took more hours to treat, the $thing1 or the $thing2?
    answer: the <$thing1|$thing2|$thing1>
    crucial: [gift_a, gift_b]
  - geometry: comparison
    question: Which is shown in brighter light, the $thing1 or the $thing2?
    answer: the <$thing1|$thing2|$thing1>
    crucial: [places, rooms]
  - geometry: temporal
    question: Which of the $thing1, the $thing2 and the $thing3 came to the museum <first|last|first>?
    answer: the <$thing1|$thing3|$thing3>
    crucial: [gift_a, gift_b, gift_c]
  - geometry: causal
    question: Which two things caused the lid in the $room4 to split?
    answer: <a leaking gutter and a fan heater|a burst pipe and a floodlight|a blocked drain and a radiator>
    crucial: [damage, drying]
    supporting: [rooms]
  - geometry: abductive
    question: Which pest best explains what the conservator found beneath the $thing4?
    answer: <furniture beetle|clothes moth|silverfish>
    crucial: [traces, pests]
  - geometry: counterfactual
    question: Who would approve a loan as valuable as the $thing3 if its insured value were <doubled|doubled|a third of what it is>?
    answer: the <trustees|director|registrar>
    crucial: [gift_c, approval]
claims:
  - claim: The survey at $town covered <412|565|538> objects.
    label: <S|R|S>
    evidence: [scope~examined]
  - claim: The $thing2 was treated by a studio in <Averley|Caskmoor|Ilverton>.
    label: <R|S|S>
    evidence: [studios~$thing2, addresses~$studio2]
  - claim: Insurers put a <42,000|18,000|56,000>-crown value on the $thing3.
    label: <S|S|R>
    evidence: [gift_c~bequeathed, gift_c~insurance]
  - claim: <A purchase|A donation|A donation> in <1924|1961|1948> brought $town its $thing1.
    label: <R|S|S>
    evidence: [gift_a~gift]
  - claim: <Nothing at $town is older than its $thing2.|The $thing4 was made by a local joiner.|The $thing2 fetched a record price at auction.>
    label: N
    evidence: [<gift_b~auction|places~$thing4|gift_b~auction>]
  - claim: Other museums may borrow the $thing3.
    label: <S|R|S>
    evidence: [lendable~available]
  - claim: Humidity in the $room4 was measured at <71|68|47> per cent.
    label: <S|S|R>
    evidence: [rooms~$room4]
  - claim: <Schools that borrow from $town damage more objects than libraries do.|Three days of freezing is how $town treats an infested object.|$town asks borrowers for four months of notice.>
    label: <N|R|S>
    evidence: [<loans~Schools|freezing~frozen|welcome~Requests>]
general_knowledge:
  - - geometry: forward-chain
      question: Which metal is added to copper to make the alloy that names the age between the Stone Age and the Iron Age?
      answer: tin
      clues:
        - The Bronze Age lies between the Stone Age and the Iron Age. The museum's oldest finds date from it.
        - Bronze is an alloy of copper and tin. It should be handled with gloves.
      claim: Bronze, which gave an age its name, contains tin.
      label: S
    - geometry: temporal
      question: Which appeared first, the phonograph or the daguerreotype?
      answer: the daguerreotype
      clues:
        - The daguerreotype was announced in 1839. The museum keeps its examples in the dark.
        - The phonograph was invented in 1877. Its cylinders are among the most fragile things in store.
      claim: The phonograph is older than the daguerreotype.
      label: R
  - - geometry: abductive
      question: Silver spoons have turned black in a case lined with wool. Which element in the wool explains this?
      answer: sulphur
      clues:
        - The black tarnish on silver is silver sulphide. Polishing it off removes a little metal each time.
        - Sulphides form when a metal meets sulphur, which wool and rubber give off.
      claim: Sulphur from wool can turn silver black.
      label: S
    - geometry: intersection
      question: Which element is both used in fire gilding and liquid at room temperature?
      answer: mercury
      clues:
        - Fire gilding uses two metals, gold and mercury. Several buckles in the collection were finished in this way.
        - Mercury and bromine are the only elements that are liquid at room temperature.
      claim: Fire gilders worked with a liquid metal.
      label: S
  - - geometry: comparison
      question: Which mineral is harder on the Mohs scale, calcite or quartz?
      answer: quartz
      clues:
        - Quartz has a hardness of 7 on the Mohs scale. Household dust often contains it.
        - Calcite has a hardness of 3 on the Mohs scale. Marble is made of it and is never dusted dry.
      claim: Calcite is harder than quartz.
      label: R
    - geometry: counterfactual
      question: If the tin in bronze were replaced by zinc, which alloy would result?
      answer: brass
      clues:
        - Bronze is an alloy of copper and tin. Ships' bells were often cast from it.
        - Brass is an alloy of copper and zinc, while pewter is mostly tin.
      claim: Replacing the tin in bronze with zinc gives pewter.
      label: R
