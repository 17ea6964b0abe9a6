<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<sentences>
    <sentence id="test-1">
        <text>The beef stew was delicious.</text>
        <aspectTerms>
            <aspectTerm term="beef stew" polarity="positive" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-2">
        <text>Our waitress was rude all evening.</text>
        <aspectTerms>
            <aspectTerm term="waitress" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-3">
        <text>We ordered the dumplings and some tea.</text>
        <aspectTerms>
            <aspectTerm term="dumplings" polarity="neutral" from="15" to="24"/>
            <aspectTerm term="tea" polarity="neutral" from="34" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-4">
        <text>Excellent noodles, but terrible coffee.</text>
        <aspectTerms>
            <aspectTerm term="noodles" polarity="positive" from="10" to="17"/>
            <aspectTerm term="coffee" polarity="negative" from="32" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-5">
        <text>The rice was cold and the curry was bland.</text>
        <aspectTerms>
            <aspectTerm term="rice" polarity="negative" from="4" to="8"/>
            <aspectTerm term="curry" polarity="negative" from="26" to="31"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-6">
        <text>The bar is next to the door.</text>
        <aspectTerms>
            <aspectTerm term="bar" polarity="neutral" from="4" to="7"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-7">
        <text>I loved the apple tart.</text>
        <aspectTerms>
            <aspectTerm term="apple tart" polarity="positive" from="12" to="22"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-8">
        <text>The salmon was dry, but the potatoes were fantastic.</text>
        <aspectTerms>
            <aspectTerm term="salmon" polarity="negative" from="4" to="10"/>
            <aspectTerm term="potatoes" polarity="positive" from="28" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-9">
        <text>We came on a Friday with two friends.</text>
    </sentence>
    <sentence id="test-10">
        <text>The bread was not fresh.</text>
        <aspectTerms>
            <aspectTerm term="bread" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-11">
        <text>The cocktails here are not bad.</text>
        <aspectTerms>
            <aspectTerm term="cocktails" polarity="positive" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-12">
        <text>The duck was tasty but rather greasy.</text>
        <aspectTerms>
            <aspectTerm term="duck" polarity="conflict" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-13">
        <text>The cheese cake is out of this world.</text>
        <aspectTerms>
            <aspectTerm term="cheese cake" polarity="positive" from="4" to="15"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-14">
        <text>A glass of wine costs an arm and a leg.</text>
        <aspectTerms>
            <aspectTerm term="wine" polarity="negative" from="11" to="15"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-15">
        <text>The lamb was better than the tough pork.</text>
        <aspectTerms>
            <aspectTerm term="lamb" polarity="positive" from="4" to="8"/>
            <aspectTerm term="pork" polarity="negative" from="35" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-16">
        <text>Friendly waiters and a lovely garden.</text>
        <aspectTerms>
            <aspectTerm term="waiters" polarity="positive" from="9" to="16"/>
            <aspectTerm term="garden" polarity="positive" from="30" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-17">
        <text>Dinner is served from six until ten.</text>
        <aspectTerms>
            <aspectTerm term="Dinner" polarity="neutral" from="0" to="6"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-18">
        <text>The desserts were wonderful.</text>
        <aspectTerms>
            <aspectTerm term="dessert" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-19">
        <text>If the staff were not so slow, we would go more often.</text>
        <aspectTerms>
            <aspectTerm term="staff" polarity="negative" from="7" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-20">
        <text>The soup was great on Monday, but the soup was awful on Friday.</text>
        <aspectTerms>
            <aspectTerm term="soup" polarity="positive" from="4" to="8"/>
            <aspectTerm term="soup" polarity="negative" from="38" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-21">
        <text>My brother had the burger with fries.</text>
        <aspectTerms>
            <aspectTerm term="burger" polarity="neutral" from="19" to="25"/>
            <aspectTerm term="fries" polarity="neutral" from="31" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-22">
        <text>The dining room was dirty and cramped.</text>
        <aspectTerms>
            <aspectTerm term="dining room" polarity="negative" from="4" to="15"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-23">
        <text>Amazing tacos, and the service was quick.</text>
        <aspectTerms>
            <aspectTerm term="tacos" polarity="positive" from="8" to="13"/>
            <aspectTerm term="service" polarity="positive" from="23" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-24">
        <text>The pizza was soggy and overpriced.</text>
        <aspectTerms>
            <aspectTerm term="pizza" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-25">
        <text>It is a short walk from my office.</text>
    </sentence>
    <sentence id="test-26">
        <text>The grilled fish with lemon sauce was perfect.</text>
        <aspectTerms>
            <aspectTerm term="grilled fish with lemon sauce" polarity="positive" from="4" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-27">
        <text>I asked the waiter for the menu.</text>
        <aspectTerms>
            <aspectTerm term="waiter" polarity="neutral" from="12" to="18"/>
            <aspectTerm term="menu" polarity="neutral" from="27" to="31"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-28">
        <text>The music is too loud, although the food is excellent.</text>
        <aspectTerms>
            <aspectTerm term="music" polarity="negative" from="4" to="9"/>
            <aspectTerm term="food" polarity="positive" from="36" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-29">
        <text>The owner is kind, but a bit careless.</text>
        <aspectTerms>
            <aspectTerm term="owner" polarity="conflict" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-30">
        <text>I highly recommend the mushroom omelette.</text>
        <aspectTerms>
            <aspectTerm term="mushroom omelette" polarity="positive" from="23" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-31">
        <text>The shrimp was a disappointment.</text>
        <aspectTerms>
            <aspectTerm term="shrimp" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-32">
        <text>They have a terrace at the back.</text>
        <aspectTerms>
            <aspectTerm term="terrace" polarity="neutral" from="12" to="19"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-33">
        <text>The portions were generous and the prices were fair.</text>
        <aspectTerms>
            <aspectTerm term="portions" polarity="positive" from="4" to="12"/>
            <aspectTerm term="prices" polarity="positive" from="35" to="41"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-34">
        <text>The sandwich was stale and tiny.</text>
        <aspectTerms>
            <aspectTerm term="sandwich" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-35">
        <text>The sushi is always fresh and tasty.</text>
        <aspectTerms>
            <aspectTerm term="sushi" polarity="positive" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-36">
        <text>The display is bright and beautiful.</text>
        <aspectTerms>
            <aspectTerm term="display" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-37">
        <text>The charger broke after a month.</text>
        <aspectTerms>
            <aspectTerm term="charger" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-38">
        <text>It comes with a pen and an adapter.</text>
        <aspectTerms>
            <aspectTerm term="pen" polarity="neutral" from="16" to="19"/>
            <aspectTerm term="adapter" polarity="neutral" from="27" to="34"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-39">
        <text>Excellent keyboard, but terrible battery life.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="positive" from="10" to="18"/>
            <aspectTerm term="battery life" polarity="negative" from="33" to="45"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-40">
        <text>The wifi is slow and the fan is noisy.</text>
        <aspectTerms>
            <aspectTerm term="wifi" polarity="negative" from="4" to="8"/>
            <aspectTerm term="fan" polarity="negative" from="25" to="28"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-41">
        <text>The headphone jack is on the right side.</text>
        <aspectTerms>
            <aspectTerm term="headphone jack" polarity="neutral" from="4" to="18"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-42">
        <text>I love the touch screen.</text>
        <aspectTerms>
            <aspectTerm term="touch screen" polarity="positive" from="11" to="23"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-43">
        <text>The speakers are weak, but the graphics are fantastic.</text>
        <aspectTerms>
            <aspectTerm term="speakers" polarity="negative" from="4" to="12"/>
            <aspectTerm term="graphics" polarity="positive" from="31" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-44">
        <text>I bought it for my son last summer.</text>
    </sentence>
    <sentence id="test-45">
        <text>The software is not reliable.</text>
        <aspectTerms>
            <aspectTerm term="software" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-46">
        <text>The camera on this one is not bad.</text>
        <aspectTerms>
            <aspectTerm term="camera" polarity="positive" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-47">
        <text>The keyboard is comfortable but rather loud.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="conflict" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-48">
        <text>The memory upgrade was a piece of cake.</text>
        <aspectTerms>
            <aspectTerm term="memory upgrade" polarity="positive" from="4" to="18"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-49">
        <text>The hard drive gave up the ghost last week.</text>
        <aspectTerms>
            <aspectTerm term="hard drive" polarity="negative" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-50">
        <text>The mouse is better than the awful touchpad.</text>
        <aspectTerms>
            <aspectTerm term="mouse" polarity="positive" from="4" to="9"/>
            <aspectTerm term="touchpad" polarity="negative" from="35" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-51">
        <text>A solid case and a lovely design.</text>
        <aspectTerms>
            <aspectTerm term="case" polarity="positive" from="8" to="12"/>
            <aspectTerm term="design" polarity="positive" from="26" to="32"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-52">
        <text>The warranty starts on the day you order.</text>
        <aspectTerms>
            <aspectTerm term="warranty" polarity="neutral" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-53">
        <text>The keys are smooth and comfortable.</text>
        <aspectTerms>
            <aspectTerm term="key" polarity="positive" from="4" to="7"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-54">
        <text>If the lid were not so flimsy, I would take it to work.</text>
        <aspectTerms>
            <aspectTerm term="lid" polarity="negative" from="7" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-55">
        <text>The first battery was great, but the second battery was useless.</text>
        <aspectTerms>
            <aspectTerm term="battery" polarity="positive" from="10" to="17"/>
            <aspectTerm term="battery" polarity="negative" from="44" to="51"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-56">
        <text>My sister uses Windows for her spreadsheets.</text>
        <aspectTerms>
            <aspectTerm term="Windows" polarity="neutral" from="15" to="22"/>
            <aspectTerm term="spreadsheets" polarity="neutral" from="31" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-57">
        <text>The tech support was rude and useless.</text>
        <aspectTerms>
            <aspectTerm term="tech support" polarity="negative" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-58">
        <text>Amazing sound, and the startup is fast.</text>
        <aspectTerms>
            <aspectTerm term="sound" polarity="positive" from="8" to="13"/>
            <aspectTerm term="startup" polarity="positive" from="23" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-59">
        <text>The trackpad is tiny and annoying.</text>
        <aspectTerms>
            <aspectTerm term="trackpad" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-60">
        <text>This is my third laptop in ten years.</text>
    </sentence>
    <sentence id="test-61">
        <text>The solid state drive in this model works perfectly.</text>
        <aspectTerms>
            <aspectTerm term="solid state drive" polarity="positive" from="4" to="21"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-62">
        <text>I connected the monitor with a cable.</text>
        <aspectTerms>
            <aspectTerm term="monitor" polarity="neutral" from="16" to="23"/>
            <aspectTerm term="cable" polarity="neutral" from="31" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-63">
        <text>The hinge is loose, although the screen is excellent.</text>
        <aspectTerms>
            <aspectTerm term="hinge" polarity="negative" from="4" to="9"/>
            <aspectTerm term="screen" polarity="positive" from="33" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-64">
        <text>The processor is fast, but it gets hot.</text>
        <aspectTerms>
            <aspectTerm term="processor" polarity="conflict" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-65">
        <text>I highly recommend the docking station.</text>
        <aspectTerms>
            <aspectTerm term="docking station" polarity="positive" from="23" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-66">
        <text>The microphone was a disappointment.</text>
        <aspectTerms>
            <aspectTerm term="microphone" polarity="negative" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-67">
        <text>There are three ports at the back.</text>
        <aspectTerms>
            <aspectTerm term="ports" polarity="neutral" from="16" to="21"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-68">
        <text>The shipping was quick and the setup was easy.</text>
        <aspectTerms>
            <aspectTerm term="shipping" polarity="positive" from="4" to="12"/>
            <aspectTerm term="setup" polarity="positive" from="31" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-69">
        <text>The drivers are buggy and outdated.</text>
        <aspectTerms>
            <aspectTerm term="drivers" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="test-70">
        <text>The performance is always excellent.</text>
        <aspectTerms>
            <aspectTerm term="performance" polarity="positive" from="4" to="15"/>
        </aspectTerms>
    </sentence>
</sentences>
